# frozen_string_literal: true

require "fileutils"

# Files that are to be put under some prefix. Writing them again touches only those that changed, and removes those
# that an earlier writing put there and this one lacks. Whatever else is there, such as the user's gems, is left alone.
class Tree
  MANIFEST = "lib/rutile/files.txt"

  Copy = Struct.new(:source) do
    def current?(path) = File.file?(path) && !File.symlink?(path) && identity(path) == identity(source)
    def identity(path) = File.stat(path).then { |status| [status.size, status.mtime] }

    def write(path)
      IO.copy_stream(source, path)
      File.chmod(File.executable?(source) ? 0o755 : 0o644, path)
      File.utime(File.atime(source), File.mtime(source), path)
    end
  end

  Text = Struct.new(:text, :mode) do
    def current?(path) = File.file?(path) && File.binread(path) == text.b
    def write(path) = File.binwrite(path, text, perm: mode)
  end

  Link = Struct.new(:target) do
    def current?(path) = File.symlink?(path) && File.readlink(path) == target
    def write(path) = File.symlink(target, path)
  end

  def self.files_in(folder) = Dir.glob("**/*", base: folder).select { |name| File.file?(File.join(folder, name)) }

  def initialize
    @entries = {}
  end

  def add_file(path, source) = @entries[path] = Copy.new(source)
  def add_text(path, text, mode: 0o644) = @entries[path] = Text.new(text, mode)
  def add_link(path, target) = @entries[path] = Link.new(target)

  # Returns the paths that it added.
  def add_folder(path, source)
    Tree.files_in(source).map { |name| File.join(path, name).tap { |file| add_file(file, File.join(source, name)) } }
  end

  def write(prefix)
    manifest = File.join(prefix, MANIFEST)
    earlier = File.exist?(manifest) ? File.readlines(manifest, chomp: true) : []
    (earlier - @entries.keys).each { |path| remove(File.join(prefix, path)) }
    @entries.each { |path, entry| place(entry, File.join(prefix, path)) }
    place(Text.new(@entries.keys.map { |path| "#{path}\n" }.join, 0o644), manifest)
  end

  private

  # By renaming, since a running program may have the old file mapped.
  def place(entry, path)
    return if entry.current?(path)

    FileUtils.mkdir_p(File.dirname(path))
    partial = "#{path}.#{Process.pid}"
    entry.write(partial)
    File.rename(partial, path)
  end

  def remove(path)
    FileUtils.rm_f(path)
    Dir.rmdir(path) while File.directory?(path = File.dirname(path)) && Dir.empty?(path)
  end
end
