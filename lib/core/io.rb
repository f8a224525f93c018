# frozen_string_literal: true

# IO's methods that yield, and its shorthands for whole files.
class IO
  class << self
    def open(*, **)
      io = new(*, **)
      return io unless block_given?

      begin
        yield io
      ensure
        io.close
      end
    end

    def read(path, length = nil, offset = nil, **options)
      raise ArgumentError, "negative offset #{offset} given" if offset&.negative?

      file = Primitive.open_file(path, nil, options)
      file.seek(offset) if offset
      file.read(length)
    ensure
      file&.close
    end

    def binread(path, length = nil, offset = nil)
      file = Primitive.open_file(path, "rb", {})
      file.seek(offset) if offset
      file.read(length)
    ensure
      file&.close
    end

    def write(path, text, offset = nil, mode: nil, **options)
      file = Primitive.open_file(path, mode || (offset ? File::WRONLY | File::CREAT : "w"), options)
      file.seek(offset) if offset
      file.write(text)
    ensure
      file&.close
    end

    def binwrite(path, text, offset = nil, mode: nil, **options)
      file = Primitive.open_file(path, mode || (offset ? File::WRONLY | File::CREAT : "w"), options)
      file.seek(offset) if offset
      file.binmode.write(text)
    ensure
      file&.close
    end

    def readlines(path, *, chomp: false, **options)
      file = Primitive.open_file(path, nil, options)
      file.readlines(*, chomp:)
    ensure
      file&.close
    end

    def foreach(path, *format, chomp: false, **options)
      return to_enum(:foreach, path, *format, chomp:, **options) unless block_given?

      file = Primitive.open_file(path, nil, options)
      while (line = Primitive.io_next_line(file, format, chomp))
        yield line
      end
    ensure
      file&.close
    end

    def pipe(*encodings, **)
      reader, writer = ends = Primitive.io_pipe(self)
      reader.set_encoding(*encodings, **) unless encodings.empty?
      return ends unless block_given?

      begin
        yield reader, writer
      ensure
        writer.close
        reader.close
      end
    end

    def popen(*arguments, **options)
      options = arguments.pop.merge(options) if arguments.size > 1 && arguments.last.is_a?(Hash)
      environment = arguments.first.is_a?(Hash) ? [arguments.shift] : []
      command, mode = arguments
      raise NotImplementedError, "IO.popen(\"-\") is not implemented in Rutile yet" if command == "-"

      if command.is_a?(Array)
        command = command.dup
        environment = [command.shift] if command.first.is_a?(Hash)
        options = command.pop.merge(options) if command.last.is_a?(Hash)
        command[0] = [command[0], command[0]] unless command[0].is_a?(Array)
      end
      io_options = options.slice(:mode, :binmode, :textmode, :encoding, :external_encoding, :internal_encoding)
      spawn_arguments = [*environment, *[command].flatten(1), options.except(*io_options.keys)]
      io = Primitive.popen(self, spawn_arguments, mode, io_options)
      return io unless block_given?

      begin
        yield io
      ensure
        io.close
      end
    end

    def copy_stream(source, destination, length = nil, offset = nil)
      raise NotImplementedError, "IO.copy_stream with an offset is not implemented in Rutile yet" if offset

      unless source.respond_to?(:readpartial) || (source.respond_to?(:read) && !source.respond_to?(:to_path))
        return File.open(File.path(source), "rb") { |file| copy_stream(file, destination, length) }
      end
      unless destination.is_a?(IO) || (destination.respond_to?(:write) && !destination.respond_to?(:to_path))
        return File.open(File.path(destination), "wb") { |file| copy_stream(source, file, length) }
      end

      reader = source.respond_to?(:readpartial) ? :readpartial : :read
      chunk = "".b
      copied = 0
      begin
        while copied != length && source.__send__(reader, length ? [length - copied, 65_536].min : 65_536, chunk)
          destination.write(chunk)
          destination.flush if destination.is_a?(IO)
          copied += chunk.bytesize
        end
      rescue EOFError
        # How `readpartial` says that everything has been copied.
      end
      copied
    end
  end

  def each_line(*format, chomp: false)
    return to_enum(:each_line, *format, chomp:) unless block_given?

    while (line = Primitive.io_next_line(self, format, chomp))
      yield line
    end
    self
  end
  alias each each_line

  def readlines(*format, chomp: false)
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

  def wait_readable(timeout = nil) = IO.select([self], nil, nil, timeout) && self
  def wait_writable(timeout = nil) = IO.select(nil, [self], nil, timeout) && self
end

module Kernel
  module_function

  def open(path, *, **, &)
    return File.open(File.path(path), *, **, &) unless path.respond_to?(:to_open)

    io = path.to_open(*, **)
    return io unless block_given?

    begin
      yield io
    ensure
      io.close if io.respond_to?(:close)
    end
  end

  def gets(...) = ARGF.gets(...)
  def readline(...) = ARGF.readline(...)
  def readlines(...) = ARGF.readlines(...)

  # The library replaces this method.
  def pp(*)
    require "pp"
    pp(*)
  end
end
