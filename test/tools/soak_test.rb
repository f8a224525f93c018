# frozen_string_literal: true

require_relative "../support/driver"

# Two seconds of load on a tiny server, which Rutile runs.
class SoakTest < Driver
  def test_sends_the_requests_in_turn_and_counts_the_memory_of_every_process
    result = soak("GET /", "PUT /item a=1")
    assert_status 0, result
    assert_equal({ "GET /\n" => 10, "PUT /item a=1\n" => 10 }, File.readlines(path("log")).tally)
    assert_equal [10, 0], last_row(result).first(2)
    assert_operator last_row(result).last, :>, 64
  end

  def test_an_error_is_named_and_fails_the_run
    result = soak("GET /", "GET /broken")
    assert_status 1, result
    assert_equal "10 x GET /broken: status 500\n", result.stdout.lines.last
  end

  # Each takes two intervals, so the tenth has waited for nine.
  def test_latency_includes_the_wait_for_a_connection
    assert_operator last_row(soak("GET /slow"))[-2], :>=, 1100
  end

  def test_says_when_the_server_ends_and_leaves_none_of_its_processes
    assert_equal "tools/soak: the server exited with status 3\n", soak("GET /exit").stderr
    holder = "/proc/#{File.read(path("holder"))}/exe"
    refute(100.times.all? { File.exist?(holder) && sleep(0.05) })
  end

  private

  def soak(*requests)
    tool("soak", "--rate=10", "--warm-up=1", "--seconds=1", "--connections=1", "--log=log",
         *requests.map { |request| "--request=#{request}" }, "--", RUTILE, "#{__dir__}/fixtures/server.rb")
  end

  def last_row(result) = result.stdout[/^ +all (.*)/, 1].split.map(&:to_f)
end
