# frozen_string_literal: true

# The steps behind IO's methods in io.rb, kept off the public class.

# Closing what the block has closed already is no error, even for a class that says it is.
def Primitive.closing(io)
  yield io
ensure
  begin
    io.close if io.respond_to?(:close) && !(io.respond_to?(:closed?) && io.closed?)
  rescue IOError => e
    raise unless e.message == "closed stream"
  end
end

def Primitive.open_whole_file(path, mode, options)
  return Primitive.open_file(path, (mode unless options[:mode]), options) unless options[:open_args]

  arguments = [*options[:open_args]]
  options = arguments.last.is_a?(Hash) ? arguments.pop : {}
  File.new(File.path(path), *arguments, **options)
end

def Primitive.read_whole_file(path, length, offset, mode, options)
  offset &&= Primitive.to_index(offset)
  raise ArgumentError, "negative offset #{offset} given" if offset&.negative? && !mode

  file = Primitive.open_whole_file(path, mode, options)
  file.seek(offset) if offset
  file.read(length)
ensure
  file&.close
end

def Primitive.write_whole_file(path, text, offset, options)
  file = Primitive.open_whole_file(path, offset ? File::WRONLY | File::CREAT : "w", options)
  file.seek(offset) if offset
  yield file if block_given?
  file.write(text)
ensure
  file&.close
end

# The child of IO.popen("-") is this same program, with its standard streams piped to the parent.
def Primitive.fork_with_pipes(kind, mode, options)
  io, input, output = Primitive.pipes_for_fork(kind, mode, options)
  pid = Process._fork
  if pid.zero?
    io.close
    STDIN.reopen(input) if input
    STDOUT.reopen(output) if output
    STDOUT.sync = STDERR.sync = true
  end
  [input, output].each { |end_for_child| end_for_child&.close }
  Primitive.set_child(io, pid) unless pid.zero?
end

def Primitive.open_command(kind, arguments, options)
  options = arguments.pop.merge(options) if arguments.size > 1 && arguments.last.is_a?(Hash)
  environment = arguments.first.is_a?(Hash) ? [arguments.shift] : []
  count = arguments.size
  raise ArgumentError, "wrong number of arguments (given #{count}, expected 1..2)" unless count.between?(1, 2)

  command, mode = arguments
  if (words = Array.try_convert(command)&.dup)
    environment = [words.shift] if words.first.is_a?(Hash)
    options = words.pop.merge(options) if words.last.is_a?(Hash)
    words[0] = [words[0], words[0]] unless words[0].is_a?(Array)
  end
  io_options = options.slice(:mode, :flags, :binmode, :textmode, :encoding, :external_encoding, :internal_encoding,
                             :invalid, :undef, :replace, :newline, :universal_newline, :crlf_newline, :cr_newline)
  return Primitive.fork_with_pipes(kind, mode, io_options) if command == "-"

  Primitive.popen(kind, [*environment, *(words || [command]), options.except(*io_options.keys)], mode, io_options)
end

# The IO that `stream` stands for, `stream` itself if it only has the `wanted` methods, or nil for a path.
def Primitive.copy_endpoint(stream, *wanted)
  return stream if stream.is_a?(IO)
  # A Tempfile stands for its IO, but what a GzipReader's `to_io` gives is still compressed.
  return stream if wanted.any? { |name| stream.respond_to?(name) } && !stream.respond_to?(:to_path)

  stream.to_io if stream.respond_to?(:to_io)
end

def Primitive.copy_chunks(source, destination, length, offset)
  reader = source.respond_to?(:readpartial) ? :readpartial : :read
  chunk = "".b
  copied = written = 0
  while copied != length
    size = length ? [length - copied, 65_536].min : 65_536
    begin
      break unless offset ? source.pread(size, offset + copied, chunk) : source.__send__(reader, size, chunk)
    rescue EOFError
      break
    end
    copied += chunk.bytesize
    Primitive.write_unconverted(destination, chunk) if destination.is_a?(IO)
    written += destination.is_a?(IO) ? chunk.bytesize : Primitive.to_index(destination.write(chunk))
  end
  written
end

def Primitive.events_of_mode(mode)
  case mode
  when :r, :read, :readable then IO::READABLE
  when :w, :write, :writable then IO::WRITABLE
  when :rw, :read_write, :readable_writable then IO::READABLE | IO::WRITABLE
  else raise ArgumentError, "unsupported mode: #{mode}"
  end
end

def Primitive.wait_for_events(io, events, timeout)
  events = Primitive.to_index(events)
  raise ArgumentError, "Events must be positive integer!" unless events.positive?

  Primitive.await_events(io, events & (IO::READABLE | IO::PRIORITY | IO::WRITABLE), timeout)
end
