# frozen_string_literal: true

require_relative "../support/gem_driver"

class BundleTest < GemDriver
  ADD = ["exec", "ruby", "-radder", "-e", "p Adder.add(2, 3)"].freeze

  def test_installs_updates_and_runs
    write_gemfile("greeter")
    succeed("bundle", "install")
    publish_greeter("1.1")
    assert_prints "hello 1.0\n", program("bundle", "exec", "greet")
    succeed("bundle", "update", "--all")
    assert_prints "hello 1.1\n", program("bundle", "exec", "greet")
  end

  def test_an_update_writes_the_inlining_log
    write_gemfile("greeter")
    succeed("bundle", "install")
    publish_greeter("1.1")
    succeed("bundle", "update", "--all", env: { "RUBYOPT" => "--jit-log=jit.log" })
    assert_includes File.read(path("Gemfile.lock")), "greeter (1.1)"
    assert_match(/inlined.*Gem::/, File.read(path("jit.log")))
  end

  def test_writes_the_lockfile_that_cruby_would_and_builds_the_source
    write_gemfile("adder")
    succeed("bundle", "install")
    assert_includes File.read(path("Gemfile.lock")), "    adder (1.0-#{PLATFORM})\n"
    assert_equal %w[adder-1.0 toolkit-1.0], @server.downloads.sort
    assert_prints "5\n", program("bundle", *ADD)
  end

  def test_accepts_a_frozen_lockfile_that_names_only_the_binary
    assert_builds_from lockfile(PLATFORM, "    adder (1.0-#{PLATFORM})\n")
  end

  def test_accepts_a_frozen_lockfile_that_names_only_the_source
    assert_builds_from lockfile("ruby", "    adder (1.0)\n      toolkit (~> 1.0)\n    toolkit (1.0)\n")
  end

  def test_a_gem_that_exists_only_as_a_binary_is_not_found
    @server.publish("closed", "1.0", { "lib/closed.so" => "for CRuby" }, platform: PLATFORM)
    write_gemfile("closed")
    result = program("bundle", "install")
    refute result.success?
    assert_includes result.stderr, "closed-1.0-#{PLATFORM} is compiled for CRuby"
    assert_empty @server.downloads
  end

  def test_names_a_bundled_gem_that_the_gemfile_lacks
    write_gemfile
    succeed("bundle", "install")
    result = program("bundle", "exec", "ruby", "-e", "require 'base64'")
    assert_match(/\A-e:1: warning: base64 used to be .* since Ruby 3.4.0.\nYou can add base64 /, result.stderr)
    assert_match(/^-e:1:in 'Kernel#require': cannot load such file -- base64 \(LoadError\)$/, result.stderr)
  end

  private

  def lockfile(platform, specs)
    "GEM\n  remote: #{@server.url}/\n  specs:\n#{specs}\nPLATFORMS\n  #{platform}\n\nDEPENDENCIES\n  adder\n"
  end

  def assert_builds_from(text)
    write_gemfile("adder")
    write("Gemfile.lock", text)
    deployed = { "BUNDLE_DEPLOYMENT" => "true" }
    succeed("bundle", "install", env: deployed)
    assert_prints "5\n", program("bundle", *ADD, env: deployed)
    assert_equal %w[adder-1.0 toolkit-1.0], @server.downloads.sort
    assert_equal text, File.read(path("Gemfile.lock"))
  end
end
