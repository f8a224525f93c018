# frozen_string_literal: true

require "json"
require_relative "../support/driver"

# An application's classes are thrown away and loaded again under a framework that stays, as Rails does in development.
class ReloadingDoesNotLeakTest < Driver
  # What 300 reloads may add. One copy of the application is 13 modules, 25 KB of heap and 13 KB of malloc, and its
  # compiled code is 3 KB; a few copies are always held by the framework's call sites.
  MOST_GROWTH = { "modules" => 130, "symbols" => 20, "heap" => 300_000, "malloc" => 200_000, "jit" => 150_000 }.freeze

  def test_with_the_interpreter = assert_level(reload("--disable-jit"))

  def test_with_every_copy_compiled
    not_emulated "waiting for the C compiler thousands of times takes too long"
    growth = reload("--jit-wait", "--jit-call-threshold=10")
    assert_operator growth["compilations"], :>, 300
    assert_level growth
  end

  private

  def reload(*flags)
    result = rutile("--disable-gems", "--malloc-stats=report", *flags, "#{__dir__}/fixtures/reloaded/measure.rb")
    assert_status 0, result
    JSON.parse(result.stdout)
  end

  def assert_level(growth) = MOST_GROWTH.each { |what, most| assert_operator growth.fetch(what), :<, most, what }
end
