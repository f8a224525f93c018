# frozen_string_literal: true

require_relative "../support/gem_driver"

class GemTest < GemDriver
  ADD = ["-radder", "-e", "p Adder.add(2, 3)"].freeze

  def test_installs_a_gem_with_its_program
    succeed("gem", "install", "greeter")
    assert_prints "hello 1.0\n", program(path("gems/bin/greet"))
    succeed("gem", "uninstall", "--executables", "greeter")
    assert_includes program("ruby", "-rgreeter", "-e1").stderr, "cannot load such file -- greeter"
  end

  def test_compiles_the_source_and_never_takes_the_binary
    succeed("gem", "install", "adder")
    assert_equal %w[adder-1.0 toolkit-1.0], @server.downloads.sort
    assert_prints "5\n", program("ruby", *ADD)
  end

  def test_takes_the_binary_of_a_gem_that_is_named_as_usable
    @server.publish("tool", "1.0", { "lib/tool.rb" => "puts :source" })
    @server.publish("tool", "1.0", { "lib/tool.rb" => "puts :binary" }, platform: PLATFORM)
    succeed("gem", "install", "tool", env: { "RUTILE_PLATFORM_GEMS" => "other,tool" })
    assert_prints "binary\n", program("ruby", "-rtool", "-e1", env: { "RUTILE_PLATFORM_GEMS" => "tool" })
  end

  def test_passes_over_a_binary_that_cruby_installed
    not_emulated "this machine's CRuby is of another platform"
    cruby("-S", "gem", "install", "adder")
    assert_equal ["adder-1.0-#{PLATFORM}"], @server.downloads
    assert_match(/\A.*cannot load such file -- adder /, program("ruby", *ADD).stderr)
    succeed("gem", "install", "adder")
    assert_prints "5\n", program("ruby", *ADD)
  end

  def test_shares_a_folder_where_cruby_built_first
    cruby("-S", "gem", "install", "adder", "--platform=ruby")
    succeed("gem", "install", "adder")
    assert_both_add
  end

  def test_shares_a_folder_where_cruby_builds_second
    succeed("gem", "install", "adder")
    cruby("-S", "gem", "pristine", "adder")
    assert_empty Dir.glob("gems/gems/**/*.rso", base: @folder)
    assert_both_add
  end

  def test_a_failed_build_leaves_cruby_its_binary
    cruby("-S", "gem", "install", "adder", "--platform=ruby")
    assert_status 1, program("gem", "install", "adder", env: { "MAKE" => "false" })
    assert_prints "5\n", cruby(*ADD)
  end

  private

  def cruby(*arguments) = succeed(RbConfig.ruby, *arguments, bin: File.dirname(RbConfig.ruby))

  def assert_both_add
    assert_prints "5\n", program("ruby", *ADD)
    assert_prints "5\n", cruby(*ADD)
  end
end
