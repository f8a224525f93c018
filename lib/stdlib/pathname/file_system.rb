# frozen_string_literal: true

# The methods of Pathname that look at or change the file system.
class Pathname
  def self.getwd = new(Dir.getwd)
  def self.pwd = getwd

  def self.glob(*, **, &)
    paths = Dir.glob(*, **).map { |path| new(path) }
    return paths unless block_given?

    paths.each(&)
    nil
  end

  def self.mktmpdir
    require "tmpdir"
    block_given? ? Dir.mktmpdir { |path| yield new(path) } : new(Dir.mktmpdir)
  end

  %i[read binread readlines write binwrite open sysopen atime birthtime ctime mtime ftype stat lstat rename truncate
     blockdev? chardev? directory? executable? executable_real? exist? file? grpowned? owned? pipe? readable?
     readable_real? setgid? setuid? size size? socket? sticky? symlink? world_readable? world_writable? writable?
     writable_real? zero?].each do |name|
    define_method(name) { |*arguments, **options, &block| File.public_send(name, @path, *arguments, **options, &block) }
  end

  def each_line(...) = File.foreach(@path, ...)
  def chmod(mode) = File.chmod(mode, @path)
  def lchmod(mode) = File.lchmod(mode, @path)
  def chown(owner, group) = File.chown(owner, group, @path)
  def lchown(owner, group) = File.lchown(owner, group, @path)
  def utime(atime, mtime) = File.utime(atime, mtime, @path)
  def lutime(atime, mtime) = File.lutime(atime, mtime, @path)
  def make_link(old) = File.link(old, @path)
  def make_symlink(old) = File.symlink(old, @path)
  def fnmatch(pattern, ...) = File.fnmatch(pattern, @path, ...)
  def fnmatch?(...) = fnmatch(...)

  def readlink = self.class.new(File.readlink(@path))
  def expand_path(...) = self.class.new(File.expand_path(@path, ...))
  def realpath(...) = self.class.new(File.realpath(@path, ...))
  def realdirpath(...) = self.class.new(File.realdirpath(@path, ...))

  def empty? = directory? ? Dir.empty?(@path) : File.empty?(@path)
  def mkdir(...) = Dir.mkdir(@path, ...)
  def rmdir = Dir.rmdir(@path)
  def opendir(&) = Dir.open(@path, &)
  def entries = Dir.entries(@path).map { |name| self.class.new(name) }
  def each_child(*, &) = children(*).each(&)

  def each_entry(&)
    return to_enum(:each_entry) unless block_given?

    entries.each(&)
    nil
  end

  def children(with_directory = true) # rubocop:disable Style/OptionalBooleanParameter
    Dir.children(@path).map { |name| self.class.new(with_directory && @path != "." ? File.join(@path, name) : name) }
  end

  def glob(pattern, flags = 0, &)
    paths = Dir.glob(pattern, flags, base: self).map { |path| self + path }
    return paths unless block_given?

    paths.each(&)
    nil
  end

  def find(ignore_error: true)
    return to_enum(:find, ignore_error:) unless block_given?

    require "find"
    Find.find(@path, ignore_error:) { |path| yield self.class.new(@path == "." ? path.delete_prefix("./") : path) }
  end

  def mountpoint?
    own = lstat
    above = parent.lstat
    own.dev != above.dev || own.ino == above.ino
  rescue Errno::ENOENT
    false
  end

  def unlink
    Dir.unlink(@path)
  rescue Errno::ENOTDIR
    File.unlink(@path)
  end
  alias delete unlink

  def mkpath(mode: nil)
    require "fileutils"
    FileUtils.mkpath(@path, mode:)
    self
  end

  def rmtree(noop: nil, verbose: nil, secure: nil)
    require "fileutils"
    FileUtils.rm_rf(@path, noop:, verbose:, secure:)
    self
  end
end
