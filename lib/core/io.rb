# frozen_string_literal: true

# IO's methods that yield, and its shorthands for whole files.

class IO
  READABLE = 1
  PRIORITY = 2
  WRITABLE = 4

  class << self
    def open(*, **)
      io = allocate
      io.__send__(:initialize, *, **)
      block_given? ? Primitive.closing(io) { yield io } : io
    end

    def read(path, length = nil, offset = nil, **options)
      Primitive.read_whole_file(path, length, offset, nil, options)
    end

    def binread(path, length = nil, offset = nil) = Primitive.read_whole_file(path, length, offset, "rb", {})
    def write(path, text, offset = nil, **options) = Primitive.write_whole_file(path, text, offset, options)

    def binwrite(path, text, offset = nil, **options)
      Primitive.write_whole_file(path, text, offset, options, &:binmode)
    end

    def readlines(path, *, chomp: false, **options)
      file = Primitive.open_whole_file(path, nil, options)
      file.readlines(*, chomp:)
    ensure
      file&.close
    end

    def foreach(path, *format, chomp: false, **options)
      return to_enum(:foreach, path, *format, chomp:, **options) unless block_given?

      file = Primitive.open_whole_file(path, nil, options)
      while (line = Primitive.io_next_line(file, format, chomp))
        yield line
      end
      $_ = nil
    ensure
      file&.close
    end

    def pipe(external = nil, internal = nil, **options)
      reader, writer = ends = Primitive.io_pipe(self)
      ends.each(&:binmode) if options[:binmode]
      reader.set_encoding(external, internal, **options) if external || internal || options.except(:binmode).any?
      return ends unless block_given?

      Primitive.closing(reader) { Primitive.closing(writer) { yield reader, writer } }
    end

    def popen(*arguments, **options)
      io = Primitive.open_command(self, arguments, options)
      return io unless block_given?
      return Primitive.closing(io) { yield io } if io

      yield nil
      [$stdout, $stderr].each(&:flush)
      exit!(0)
    end

    def copy_stream(source, destination, length = nil, offset = nil)
      length &&= Primitive.to_index(length)
      offset &&= Primitive.to_index(offset)
      from = Primitive.copy_endpoint(source, :readpartial, :read) || (opened_source = File.new(File.path(source), "rb"))
      raise ArgumentError, "cannot specify src_offset for non-IO" if offset && !from.is_a?(IO)

      from.read(0) if from.is_a?(IO) # Raises unless it can be read.
      to = Primitive.copy_endpoint(destination, :write) || (opened_destination = File.new(File.path(destination), "wb"))
      Primitive.write_unconverted(to, "") if to.is_a?(IO)
      Primitive.copy_chunks(from, to, (length unless length&.negative?), offset)
    ensure
      opened_source&.close
      opened_destination&.close
    end
  end

  def each_line(*format, chomp: false, **)
    return to_enum(:each_line, *format, chomp:) unless block_given?

    while (line = Primitive.io_next_line(self, format, chomp))
      yield line
    end
    self
  end
  alias each each_line

  def readlines(*format, chomp: false, **)
    lines = []
    while (line = Primitive.io_next_line(self, format, chomp))
      lines << line
    end
    lines
  end

  def each_byte
    return to_enum(:each_byte) unless block_given?

    while (byte = getbyte)
      yield byte
    end
    self
  end

  def each_char
    return to_enum(:each_char) unless block_given?

    while (character = getc)
      yield character
    end
    self
  end

  def each_codepoint
    return to_enum(:each_codepoint) unless block_given?

    each_char { |character| yield character.ord }
  end

  def wait_readable(timeout = nil)
    read(0) # Raises unless it can be read.
    self if Primitive.wait_for_events(self, READABLE, timeout)
  end

  def wait_writable(timeout = nil)
    write # Likewise.
    self if Primitive.wait_for_events(self, WRITABLE, timeout)
  end

  def wait_priority(timeout = nil) = Primitive.wait_for_events(self, PRIORITY, timeout) && self

  # Given events and a timeout it answers with the events that are ready; given modes, with itself.
  def wait(*arguments)
    return Primitive.wait_for_events(self, *arguments) if arguments.size == 2 && arguments.none?(Symbol)

    modes, timeouts = arguments.partition { |argument| argument.is_a?(Symbol) }
    raise ArgumentError, "timeout given more than once" if timeouts.size > 1

    events = modes.reduce(0) { |all, mode| all | Primitive.events_of_mode(mode) }
    self if Primitive.wait_for_events(self, events.nonzero? || READABLE, timeouts.first)
  end
end

module Kernel
  module_function

  def open(path, *, **, &)
    return File.open(File.path(path), *, **, &) unless path.respond_to?(:to_open)

    io = path.to_open(*, **)
    block_given? ? Primitive.closing(io) { yield io } : io
  end

  def gets(...) = ARGF.gets(...)
  def readline(...) = ARGF.readline(...)
  def readlines(...) = ARGF.readlines(...)

  # The library replaces this method.
  def pp(*)
    require "pp"
    pp(*)
  end
  alias pp pp # So that -w does not report the replacement.
  module_function :pp

  def Pathname(path) = path.is_a?(Pathname) ? path : Pathname.new(path)

  def test(command, path, other = nil)
    letter = command.is_a?(String) ? command[0] : Primitive.to_index(command).chr
    case letter
    when "=" then File.mtime(path) == File.mtime(other)
    when "<" then File.mtime(path) < File.mtime(other)
    when ">" then File.mtime(path) > File.mtime(other)
    when "-" then File.identical?(path, other)
    else
      questions = { "b" => :blockdev?, "c" => :chardev?, "d" => :directory?, "e" => :exist?, "f" => :file?,
                    "g" => :setgid?, "G" => :grpowned?, "k" => :sticky?, "l" => :symlink?, "o" => :owned?,
                    "O" => :owned?, "p" => :pipe?, "r" => :readable?, "R" => :readable_real?, "s" => :size?,
                    "S" => :socket?, "u" => :setuid?, "w" => :writable?, "W" => :writable_real?, "x" => :executable?,
                    "X" => :executable_real?, "z" => :zero?, "A" => :atime, "C" => :ctime, "M" => :mtime }
      File.public_send(questions.fetch(letter) { raise ArgumentError, "unknown command '#{letter}'" }, path)
    end
  end
end

autoload :Pathname, "pathname"
