# frozen_string_literal: true

# The files named in ARGV, or standard input if there are none, read as one stream.
#
# @state is :unstarted, :stdin while ARGV has named nothing, :reading while @file is a file that it named, and
# :finished once that file has been used up.
ARGF = Class.new do
  include Enumerable

  attr_reader :argv, :lineno, :inplace_mode

  def self.name = "ARGF.class"
  def self.to_s = name
  def self.inspect = name

  def initialize(*argv)
    @argv = argv
    @lineno = 0
    @state = :unstarted
    @binmode = false
    @file = @filename = @inplace_mode = @encodings = @output = @usual_output = nil
  end

  def initialize_copy(_) = @argv = @argv.dup

  def to_s = "ARGF"
  alias_method :inspect, :to_s

  def file = current_file || @file
  def to_io = file.to_io

  def filename = file && @filename
  alias_method :path, :filename

  def lineno=(number)
    $. = number
    @lineno = $.
  end

  def fileno = stream("no stream").fileno
  alias_method :to_i, :fileno

  def pos = stream("no stream to tell").pos
  alias_method :tell, :pos

  def pos=(offset)
    stream("no stream to set position").pos = offset
  end

  def seek(*) = stream("no stream to seek").seek(*)

  def rewind
    current = stream("no stream to rewind")
    @lineno -= current.lineno
    current.rewind
  end

  def eof? = file.eof?
  alias_method :eof, :eof?

  def binmode
    @binmode = true
    @file.binmode if @state == :reading
    self
  end

  def binmode? = @binmode
  def external_encoding = @file&.external_encoding || Encoding.default_external
  def internal_encoding = @file ? @file.internal_encoding : Encoding.default_external

  def set_encoding(*encodings, **options)
    stream("no stream to set encoding").set_encoding(*encodings, **options)
    @encodings = [encodings, options]
    self
  end

  def skip
    finish_file if @state == :reading
    self
  end

  def close
    finish_file if current_file && @state == :reading
    @lineno = 0 if @argv.empty?
    self
  end

  def closed? = file.closed?

  def gets(...)
    while (current = current_file)
      line = current.gets(...)
      break if line || !move_on
    end
    $. = @lineno += 1 if line
    $_ = line
  end

  def readline(...) = gets(...) || end_of_file
  def getc = next_from_any_file(&:getc)
  def getbyte = next_from_any_file(&:getbyte)
  def readchar = getc || end_of_file
  def readbyte = getbyte || end_of_file

  def each_line(*format, **options)
    return to_enum(:each_line, *format, **options) unless block_given?

    each_from_every_file(:each_line, *format, **options) do |line|
      $. = @lineno += 1
      yield line
    end
  end
  alias_method :each, :each_line

  def each_byte(&) = block_given? ? each_from_every_file(:each_byte, &) : to_enum(:each_byte)
  def each_char(&) = block_given? ? each_from_every_file(:each_char, &) : to_enum(:each_char)
  def each_codepoint(&) = block_given? ? each_from_every_file(:each_codepoint, &) : to_enum(:each_codepoint)

  def readlines(*format, **options)
    lines = []
    each_line(*format, **options) { |line| lines << line }
    lines
  end
  alias_method :to_a, :readlines

  def read(length = nil, text = nil)
    text &&= Primitive.string_from(text).clear
    length &&= Primitive.to_index(length)
    while (current = current_file)
      piece = current.read(length && (length - (text&.bytesize || 0)))
      text = text ? text << piece : piece if piece
      break if (length && text&.bytesize == length) || !move_on
    end
    text
  end

  def readpartial(length, text = nil) = read_some(text) { |current| current.readpartial(length, *text) } || end_of_file

  def read_nonblock(length, text = nil, exception: true)
    raise ArgumentError, "expected true or false as exception: #{exception.inspect}" unless exception in true | false

    read_some(text) { |current| current.read_nonblock(length, *text, exception:) } || (end_of_file if exception)
  end

  def inplace_mode=(suffix)
    @inplace_mode = suffix ? -Primitive.string_from(suffix) : nil
  end

  def to_write_io = @output || raise(IOError, "not opened for writing")
  def write(...) = to_write_io.write(...)
  def print(...) = to_write_io.print(...)
  def puts(...) = to_write_io.puts(...)
  def putc(...) = to_write_io.putc(...)
  def printf(...) = to_write_io.printf(...)

  def <<(object)
    write(object)
    self
  end

  private

  def end_of_file = raise(EOFError, "end of file reached")
  def stream(complaint) = current_file || raise(ArgumentError, complaint)

  # Opens the next file if the last one is finished. nil if there is none.
  def current_file
    return @file if @state == :reading
    return open_next_file unless @argv.empty?
    return if @state == :finished

    @state = :stdin
    use_standard_input
  end

  def use_standard_input
    @filename = "-"
    @file = $stdin
  end

  def open_next_file
    @state = :finished
    name = File.path(@argv.shift)
    if name == "-"
      use_standard_input
    else
      @file = Primitive.open_file(@filename = name, nil, { binmode: @binmode })
      @file.set_encoding(*@encodings[0], **@encodings[1]) if @encodings
      redirect_output if @inplace_mode
    end
    @state = :reading
    @file
  end

  # The old contents stay readable through @file, whether or not they keep a name.
  def redirect_output
    @inplace_mode.empty? ? File.delete(@filename) : File.rename(@filename, @filename + @inplace_mode)
    @output = File.new(@filename, "w", 0o600, binmode: @binmode)
    @output.chmod(@file.stat.mode)
    @usual_output = $stdout
    $stdout = @output
  end

  def finish_file
    @state = :finished
    @file.close unless @file.equal?($stdin)
    return unless @output

    $stdout = @usual_output if $stdout.equal?(@output)
    @output.close
    @output = nil
  end

  # Whether there may be another file.
  def move_on
    return false if @state == :stdin

    finish_file
    true
  end

  def next_from_any_file
    while (current = current_file)
      item = yield current
      return item if item || !move_on
    end
  end

  # The block may skip or close the file that it is being given.
  def each_from_every_file(iterator, *, **)
    while (current = current_file)
      current.__send__(iterator, *, **) do |item|
        yield item
        break if @state == :finished || !@file.equal?(current)
      end
      break if @file.equal?(current) && !move_on
    end
    self
  end

  # Between two files it reads nothing, and after the last it returns nil.
  def read_some(text)
    text&.clear
    return unless (current = current_file)

    piece = begin
      yield current
    rescue EOFError
      nil
    end
    piece || (text || +"" if move_on && !@argv.empty?)
  end
end.new

ARGF.instance_variable_set(:@argv, ARGV)
