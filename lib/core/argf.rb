# frozen_string_literal: true

# The files named in ARGV, or standard input if there are none, read as one stream.
ARGF = Class.new do
  include Enumerable

  attr_reader :argv, :lineno

  def self.name = "ARGF.class"
  def self.to_s = name
  def self.inspect = name

  def initialize(*argv)
    @argv = argv
    @lineno = 0
    @file = nil
    @finished = false
  end

  def to_s = "ARGF"
  alias_method :inspect, :to_s

  def file = current_file || @file
  alias_method :to_io, :file

  def filename = file.equal?($stdin) ? "-" : file.path
  alias_method :path, :filename

  def eof? = file.eof?
  alias_method :eof, :eof?

  def gets(...)
    line = next_from_any_file { |file| file.gets(...) }
    $. = @lineno += 1 if line
    line
  end

  def readline(...) = gets(...) || raise(EOFError, "end of file reached")
  def getc = next_from_any_file(&:getc)
  def getbyte = next_from_any_file(&:getbyte)

  def each_line(*format, **options)
    return to_enum(:each_line, *format, **options) unless block_given?

    while (line = gets(*format, **options))
      yield line
    end
    self
  end
  alias_method :each, :each_line

  def readlines(*format, **options)
    lines = []
    each_line(*format, **options) { |line| lines << line }
    lines
  end
  alias_method :to_a, :readlines

  def read(length = nil)
    text = nil
    while (file = current_file)
      piece = file.read(length && (length - (text&.bytesize || 0)))
      text = text ? text << piece : piece if piece
      break if length && text&.bytesize == length

      finish_file
    end
    text
  end

  private

  def current_file
    return @file if @file && !@finished
    return @file ? nil : @file = $stdin if @argv.empty?

    name = @argv.shift
    @file = name == "-" ? $stdin : File.new(name)
    @finished = false
    @file
  end

  def finish_file
    @file.close unless @file.equal?($stdin)
    @finished = true
  end

  def next_from_any_file
    while (file = current_file)
      item = yield file
      return item if item

      finish_file
    end
  end
end.new

ARGF.instance_variable_set(:@argv, ARGV)
