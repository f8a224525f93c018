# frozen_string_literal: true

require "digest/sha2"
require "fileutils"
require "rubygems/package"

# A gem named in gems.lock. It is downloaded once into the user's cache, and its checksum is verified at every use.
class PinnedGem
  class Error < StandardError; end

  CACHE = File.join(ENV.fetch("XDG_CACHE_HOME") { File.join(Dir.home, ".cache") }, "rutile", "gems")
  LOCK_LINE = /\A(\S+) (\S+) (\h{64})\z/
  HEADING = /\A\[(plain|default|bundled)\]\z/

  def self.read_lock(path)
    role = nil
    File.readlines(path, chomp: true).grep_v(/\A\s*(#|\z)/).filter_map do |line|
      role = line[HEADING, 1] || role
      next if HEADING.match?(line)

      fields = LOCK_LINE.match(line) or raise Error, "#{path}: expected NAME VERSION SHA-256, found: #{line}"
      new(role, *fields.captures)
    end
  end

  # The heading that the gem stands under.
  attr_reader :role

  def initialize(role, name, version, sha256)
    @role = role
    @name = name
    @file_name = "#{name}-#{version}.gem"
    @sha256 = sha256
  end

  # Leaves the gem's files in parent/NAME. Files that are already right are not touched, so nothing is rebuilt.
  def unpack(parent)
    folder = File.join(parent, @name)
    stamp = File.join(folder, ".sha256")
    return if File.exist?(specification_path(parent)) && File.exist?(stamp) && File.read(stamp) == @sha256

    package = Gem::Package.new(cached_file)
    FileUtils.rm_rf(folder)
    package.extract_files(folder)
    File.write(specification_path(parent), package.spec.to_ruby)
    File.write(stamp, @sha256)
  end

  # Of the gem as unpacked in `parent`.
  def specification(parent) = Gem::Specification.load(specification_path(parent))

  private

  def specification_path(parent) = File.join(parent, @name, ".specification")

  def cached_file
    path = File.join(CACHE, @file_name)
    store(path, verified(download)) unless File.exist?(path) && Digest::SHA256.file(path).hexdigest == @sha256
    path
  end

  # Asks for the file itself: `gem fetch` would first load the registry's whole index.
  def download
    require "rubygems/remote_fetcher"
    warn "Downloading #{@file_name}"
    Gem::RemoteFetcher.fetcher.fetch_path("#{Gem.sources.first.uri.to_s.chomp("/")}/gems/#{@file_name}")
  rescue Gem::RemoteFetcher::FetchError => e
    raise Error, "could not download #{@file_name}: #{e.message}\n" \
                 "Check the network and `gem sources`, or put the file in #{CACHE}."
  end

  def verified(bytes)
    actual = Digest::SHA256.hexdigest(bytes)
    return bytes if actual == @sha256

    raise Error,
          "#{@file_name} does not match its checksum, so it was not used.\n  expected #{@sha256}\n  received #{actual}"
  end

  # By renaming, so that a build running beside this one never sees half a file.
  def store(path, bytes)
    FileUtils.mkdir_p(CACHE)
    partial = "#{path}.#{Process.pid}"
    File.binwrite(partial, bytes)
    File.rename(partial, path)
  end
end
