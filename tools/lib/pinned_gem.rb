# frozen_string_literal: true

require "digest"
require "fileutils"
require "rubygems/package"

# A gem named in gems.lock. It is downloaded once into the user's cache, and its checksum is verified at every use.
class PinnedGem
  class Error < StandardError; end

  CACHE = File.join(ENV.fetch("XDG_CACHE_HOME") { File.join(Dir.home, ".cache") }, "rutile", "gems")
  LOCK_LINE = /\A(\S+) (\S+) (\h{64})\z/

  def self.read_lock(path)
    File.readlines(path, chomp: true).grep_v(/\A\s*(#|\z)/).map do |line|
      fields = LOCK_LINE.match(line) or raise Error, "#{path}: expected NAME VERSION SHA-256, found: #{line}"
      new(*fields.captures)
    end
  end

  def initialize(name, version, sha256)
    @name = name
    @file_name = "#{name}-#{version}.gem"
    @sha256 = sha256
  end

  # Leaves the gem's files in parent/NAME. Files that are already right are not touched, so nothing is rebuilt.
  def unpack(parent)
    folder = File.join(parent, @name)
    stamp = File.join(folder, ".sha256")
    return if File.exist?(stamp) && File.read(stamp) == @sha256

    package = Gem::Package.new(cached_file)
    FileUtils.rm_rf(folder)
    package.extract_files(folder)
    File.write(stamp, @sha256)
  end

  private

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
