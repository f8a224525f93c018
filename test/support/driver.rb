# frozen_string_literal: true

require "etc"
require "fileutils"
require "minitest/autorun"
require "rbconfig"
require "tmpdir"
require_relative "../../tools/lib/command"

# The base of tests that run a program and look at it from outside. Each test has a scratch folder to run it in.
class Driver < Minitest::Test
  ROOT = File.expand_path("../..", __dir__)
  RUTILE = File.expand_path(ENV.fetch("RUTILE", "#{ROOT}/build/bin/rutile"))
  EMULATED = File.exist?("#{RUTILE}.arm64")
  LIMIT = EMULATED ? 250 : 50
  PLATFORM = "#{EMULATED ? "aarch64" : Etc.uname[:machine]}-linux".freeze
  EXECUTABLE = EMULATED ? "#{RUTILE}.arm64" : RUTILE
  HAS_NATIVE_BACK_END = PLATFORM.start_with?("x86_64")

  def setup
    @folder = File.realpath(Dir.mktmpdir("rutile-test"))
  end

  def teardown = FileUtils.rm_rf(@folder)

  private

  def path(name) = File.join(@folder, name)

  def write(name, text, mode: 0o644)
    FileUtils.mkdir_p(File.dirname(path(name)))
    File.write(path(name), text, perm: mode)
    path(name)
  end

  def command(*argv, env: {})
    Command.run(*argv, env: { "LC_ALL" => "C.UTF-8", **env }, chdir: @folder, timeout: LIMIT)
  end

  def rutile(*arguments) = command(RUTILE, *arguments)
  def tool(name, *arguments, env: {}) = command(RbConfig.ruby, "#{ROOT}/tools/#{name}", *arguments, env: env)

  # `cc` or `make`, for code that Rutile is to load.
  def build(*argv) = command(*argv, env: EMULATED ? { "PATH" => "#{ROOT}/tools/arm64/bin:#{ENV.fetch("PATH")}" } : {})

  def not_emulated(reason) = EMULATED && skip(reason)
  def needs_native_back_end = HAS_NATIVE_BACK_END || skip("it is about the x86-64 back end")

  def assert_prints(expected, result)
    assert_equal [expected, ""], [result.stdout, result.stderr]
    assert_status 0, result
  end

  def assert_status(expected, result)
    assert_equal expected, result.status.exitstatus, "It #{result.ending}:\n#{result.stdout}#{result.stderr}"
  end
end
