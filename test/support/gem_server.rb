# frozen_string_literal: true

require "digest"
require "fileutils"
require "rubygems/package"
require "socket"
require "zlib"

# A gem source on loopback, with gems that a test describes. It speaks the compact index.
class GemServer
  attr_reader :requests

  def initialize(folder)
    @folder = folder
    @gems = {}
    @requests = []
    @socket = TCPServer.new("127.0.0.1", 0)
    @thread = Thread.new { loop { answer(@socket.accept) } }
  end

  def url = "http://127.0.0.1:#{@socket.addr[1]}"
  def downloads = requests.grep(%r{/gems/}) { |path| File.basename(path, ".gem") }
  def checksum(full_name) = Digest::SHA256.hexdigest(@gems.find { |spec, _| spec.full_name == full_name }.last)

  def close
    @thread.kill.join
    @socket.close
  end

  # `files` maps each path to its text.
  def publish(name, version, files, platform: "ruby", needs: {})
    spec = Gem::Specification.new(name, version) do |gem|
      gem.platform, gem.summary, gem.authors, gem.files = platform, name, ["Rutile's tests"], files.keys
      gem.executables = files.keys.grep(%r{\Abin/}) { |path| File.basename(path) }
      gem.extensions = files.keys.grep(/extconf\.rb\z/)
      needs.each { |other, requirement| gem.add_dependency(other, requirement) }
    end
    @gems[spec] = build(spec, files)
  end

  private

  def build(spec, files)
    folder = File.join(@folder, spec.full_name)
    files.each do |path, text|
      FileUtils.mkdir_p(File.dirname(File.join(folder, path)))
      File.write(File.join(folder, path), text)
    end
    Dir.chdir(folder) do
      Gem::DefaultUserInteraction.use_ui(Gem::SilentUI.new) { File.binread(Gem::Package.build(spec, true)) }
    end
  end

  def answer(client)
    verb, path = client.gets("\r\n\r\n").split
    requests << path
    body = body_for(path)
    client.write("HTTP/1.1 #{body ? "200 OK" : "404 Not Found"}\r\nContent-Length: #{body.to_s.bytesize}\r\n" \
                 "Connection: close\r\n\r\n", verb == "HEAD" ? "" : body)
  ensure
    client.close
  end

  def body_for(path)
    case path
    when "/", "/versions" then "---\n#{@gems.keys.map(&:name).uniq.map { |name| versions_line(name) }.join}"
    when %r{\A/info/} then info(File.basename(path))
    when %r{\A/gems/} then @gems.find { |spec, _| spec.file_name == File.basename(path) }&.last
    when /\.gemspec\.rz\z/
      spec = @gems.keys.find { |gem| "#{gem.spec_name}.rz" == File.basename(path) }
      spec && Zlib.deflate(Marshal.dump(spec))
    end
  end

  def named(name) = @gems.keys.select { |spec| spec.name == name }
  def release(spec) = spec.full_name.delete_prefix("#{spec.name}-")

  def versions_line(name)
    "#{name} #{named(name).map { |spec| release(spec) }.join(",")} #{Digest::MD5.hexdigest(info(name))}\n"
  end

  def info(name)
    lines = named(name).map do |spec|
      needs = spec.dependencies.map { |dependency| "#{dependency.name}:#{dependency.requirement}" }
      "#{release(spec)} #{needs.join(",")}|checksum:#{checksum(spec.full_name)}\n"
    end
    "---\n#{lines.join}"
  end
end
