# frozen_string_literal: true

# Shows a picture on a terminal, shrunk to fit, as its rows arrive. Each character is two pixels, one above the
# other: the upper half block in one colour, on a background of the other. Anywhere but on a terminal it shows nothing.
class Preview
  COLUMNS = 80

  def initialize(output, width)
    @output = output
    @scale = (width + COLUMNS - 1) / COLUMNS
    @rows = []
  end

  def add(row)
    return unless @output.tty?

    @rows << row
    return if @rows.size < 2 * @scale

    upper, lower = @rows.each_slice(@scale).map { |band| shrink(band) }
    @output.puts "#{upper.zip(lower).map { |top, bottom| "\e[38;2;#{top};48;2;#{bottom}m▀" }.join}\e[0m"
    @rows.clear
  end

  private

  # "red;green;blue" for the average of each square of pixels.
  def shrink(band)
    band.transpose.each_slice(@scale).map do |square|
      square.flatten(1).transpose.map { |levels| levels.sum / levels.size }.join(";")
    end
  end
end
