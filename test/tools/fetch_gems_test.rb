# frozen_string_literal: true

require "digest"
require "rubygems/package"
require "socket"
require_relative "../support/driver"

# The gem source is a server of the test's own, on loopback.
class FetchGemsTest < Driver
  def setup
    super
    @gem = build_gem
    @requests = []
    @server = TCPServer.new("127.0.0.1", 0)
    @thread = Thread.new { loop { answer(@server.accept) } }
    write("gemrc", ":sources: [\"http://127.0.0.1:#{@server.addr[1]}/mirror\"]\n:http_proxy: :no_proxy\n")
  end

  def teardown
    @thread.kill.join
    @server.close
    super
  end

  def test_downloads_once_and_then_uses_the_cache
    assert_status 0, fetch
    FileUtils.rm_r(path("unpacked"))
    assert_status 0, fetch
    assert_equal "int answer;\n", File.read(path("unpacked/sample/sample.c"))
    assert_equal ["/mirror/gems/sample-1.0.gem"], @requests
  end

  def test_a_wrong_checksum_stops_and_keeps_nothing
    result = fetch(sha256: "0" * 64)
    assert_status 1, result
    assert_includes result.stderr, "sample-1.0.gem does not match its checksum"
    assert_includes result.stderr, "received #{Digest::SHA256.hexdigest(@gem)}"
    assert_empty Dir.glob("{cache,unpacked}/**/*", base: @folder)
  end

  def test_a_failed_download_stops
    result = fetch(version: "2.0")
    assert_status 1, result
    assert_match(/^error: could not download sample-2.0.gem: .*404/, result.stderr)
  end

  def test_a_damaged_cache_is_replaced
    cached = write("cache/rutile/gems/sample-1.0.gem", "damaged")
    assert_status 0, fetch
    assert_equal @gem, File.binread(cached)
  end

  def test_a_malformed_lock_line_is_named
    result = fetch(sha256: "short")
    assert_status 1, result
    assert_includes result.stderr, "expected NAME VERSION SHA-256, found: sample 1.0 short"
  end

  private

  def build_gem
    write("sample.c", "int answer;\n")
    spec = Gem::Specification.new("sample", "1.0") { |gem| gem.files = ["sample.c"] }
    Dir.chdir(@folder) do
      Gem::DefaultUserInteraction.use_ui(Gem::SilentUI.new) { File.binread(Gem::Package.build(spec, true)) }
    end
  end

  def answer(client)
    @requests << client.gets("\r\n\r\n").split[1]
    status, body = @requests.last.end_with?("/sample-1.0.gem") ? ["200 OK", @gem] : ["404 Not Found", ""]
    client.write("HTTP/1.1 #{status}\r\nContent-Length: #{body.bytesize}\r\nConnection: close\r\n\r\n", body)
    client.close
  end

  def fetch(version: "1.0", sha256: Digest::SHA256.hexdigest(@gem))
    write("gems.lock", "# A comment.\nsample #{version} #{sha256}\n")
    tool("fetch-gems", "gems.lock", "unpacked", env: { "GEMRC" => path("gemrc"), "XDG_CACHE_HOME" => path("cache") })
  end
end
