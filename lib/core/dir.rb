# frozen_string_literal: true

# Dir's methods that yield, and those that only ask File.
class Dir
  class << self
    def open(path, encoding: nil)
      dir = new(path, encoding:)
      return dir unless block_given?

      begin
        yield dir
      ensure
        dir.close
      end
    end

    def chdir(path = ENV["HOME"] || ENV["LOGDIR"] || raise(ArgumentError, "HOME/LOGDIR not set"))
      path = File.path(path)
      return Primitive.change_directory(path) unless block_given?

      previous = pwd
      Primitive.change_directory(path)
      begin
        yield path
      ensure
        Primitive.change_directory(previous)
      end
    end

    def fchdir(descriptor)
      descriptor = Primitive.to_index(descriptor)
      return Primitive.change_directory(descriptor) unless block_given?

      Dir.open(".") do |previous|
        Primitive.change_directory(descriptor)
        begin
          yield
        ensure
          Primitive.change_directory(previous.fileno)
        end
      end
    end

    def entries(path, encoding: nil) = Dir.open(path, encoding:, &:to_a)
    def children(path, encoding: nil) = Dir.open(path, encoding:, &:children)

    def glob(pattern, given_flags = 0, flags: given_flags, base: nil, sort: true)
      raise ArgumentError, "expected true or false as sort: #{sort.inspect}" unless [true, false].include?(sort)

      paths = Primitive.glob(pattern, flags, base)
      return paths unless block_given?

      paths.each { |path| yield path }
      nil
    end

    def [](*patterns, base: nil, sort: true) = glob(patterns.size == 1 ? patterns.first : patterns, base:, sort:)

    def foreach(path, **)
      return to_enum(:foreach, path, **) unless block_given?

      entries(path, **).each { |name| yield name }
      nil
    end

    def each_child(path, **)
      return to_enum(:each_child, path, **) unless block_given?

      children(path, **).each { |name| yield name }
      nil
    end

    def exist?(path) = File.directory?(path)
    def empty?(path) = File.stat(path).directory? && children(path).empty?
    def home(user = nil) = Primitive.home_directory(user)
  end

  def chdir(&) = Dir.fchdir(fileno, &)

  def each
    return to_enum(:each) unless block_given?

    rewind
    while (name = read)
      yield name
    end
    self
  end

  def each_child
    return to_enum(:each_child) unless block_given?

    children.each { |name| yield name }
    self
  end
end
