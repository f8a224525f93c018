# frozen_string_literal: true

require_relative "../support/driver"
require_relative "../../tools/lib/spec/file_run"

# This Ruby stands in for the engine, and a fixture for mspec.
class SpecTest < Driver
  def setup
    super
    skip "this system does not allow network namespaces" unless system(*Spec::FileRun::ISOLATED, "true")
    write("spec/spec_helper.rb", "")
  end

  def test_records_hashes_and_not_names
    write("spec/core/a/one_spec.rb", 'it("adds") { true }; it("divides") { false }')
    assert_match(%r{^core/a +1 +1 +0$}, run_specs("--record").stdout)
    assert_match(%r{\Acore/a/one_spec.rb \h{6}\n\z}, File.readlines(path("passing")).last)
    assert_status 0, run_specs
  end

  def test_fails_when_an_example_stops_passing_though_another_starts
    write("spec/core/a/one_spec.rb", 'it("adds") { true }; it("divides") { false }')
    run_specs("--record")
    write("spec/core/a/one_spec.rb", 'it("adds") { false }; it("divides") { true }')
    result = run_specs
    assert_status 1, result
    assert_includes result.stdout, "NO LONGER PASSING in core/a/one_spec.rb\n  adds\n1 newly passing, 1 no longer"
  end

  def test_survives_a_crash_and_a_hang_and_keeps_what_came_before
    write("spec/core/a/crash_spec.rb", 'it("first") { true }; Process.kill(:KILL, Process.pid)')
    write("spec/core/a/hang_spec.rb", 'it("first") { true }; sleep')
    output = run_specs("--timeout=3", "--verbose").stdout
    assert_includes output, "crash_spec.rb was killed by SIGKILL\ncore/a/hang_spec.rb timed out\n"
    assert_match(/^total +2 +0 +2$/, output)
  end

  def test_specs_see_only_loopback_and_a_scratch_folder
    write("spec/core/a/place_spec.rb", <<~RUBY)
      it("has another network") { File.readlink("/proc/self/ns/net") != #{File.readlink("/proc/self/ns/net").inspect} }
      it("has an empty folder") { Dir.empty?(".") }
    RUBY
    assert_match(/^total +2 +0 +0$/, run_specs.stdout)
  end

  def test_asks_for_the_checkouts
    result = tool("spec", "--spec=")
    assert_status 1, result
    assert_includes result.stderr, "SPEC= (or --spec) must name a checkout of ruby/spec"
  end

  private

  def run_specs(*options)
    tool("spec", "--spec=spec", "--mspec=#{__dir__}/fixtures/mspec", "--rutile=#{RbConfig.ruby}", "--passing=passing",
         *options, "core")
  end
end
