# frozen_string_literal: true

require "timeout"
require_relative "../support/report_driver"

# How rutile-report runs a program, and what it does with bad input.
class CommandTest < ReportDriver
  BIN = File.dirname(RUTILE)

  def test_output_arguments_and_status_pass_through
    result = report("-o", "my page.html", write("a.rb", "p ARGV; warn 'late'; exit 7"), "-o", "--diff", "a b")
    assert_equal [%(["-o", "--diff", "a b"]\n), "late\nrutile-report: wrote my page.html\n"], [result.stdout, result.stderr]
    assert_status 7, result
    assert_equal ["a.rb", "my page.html"], Dir.children(@folder).sort
  end

  def test_input_passes_through
    assert_equal "HI\n", command("sh", "-c", 'echo hi | "$0" ruby -e "print gets.upcase"', REPORT).stdout
  end

  def test_a_killed_program_gets_a_page_and_its_signal_passes_through
    result = report(write("a.rb", "#{WORK}until_sampled(0.15) { 'x' * 1000 }; Process.kill(:KILL, $$)"))
    assert_equal [Signal.list["KILL"], WROTE], [result.status.termsig, result.stderr]
    assert_equal [true, "ended by SIGKILL"], data["run"].values_at("cutOff", "ending")
    assert_includes flame_names(data), "Object#until_sampled"
  end

  def stop_server
    write("server.rb", "#{WORK}def serve = until_sampled(0.05) { 1 }\nserve\n$stdout.puts\n$stdout.flush\nsleep")
    IO.popen([REPORT, "server.rb"], chdir: @folder, pgroup: true, err: path("errors")) do |server|
      Timeout.timeout(50) { server.gets && yield(server.pid) && server.read }
    end
    assert_includes flame_names(data), "Object#serve"
    refute data["run"]["cutOff"]
    Signal.signame(Process.last_status.termsig)
  end

  def test_control_c = assert_equal("INT", stop_server { |pid| Process.kill(:INT, -pid) })
  def test_a_signal_for_the_command_alone = assert_equal("TERM", stop_server { |pid| Process.kill(:TERM, pid) })

  def test_under_bundle_exec
    write("Gemfile", "")
    write("a.rb", "p Bundler.default_gemfile.basename.to_s")
    result = command("#{BIN}/bundle", "exec", "rutile-report", "a.rb", env: { "PATH" => "#{BIN}:#{ENV.fetch("PATH")}" })
    assert_equal [%("Gemfile"\n), WROTE], [result.stdout, result.stderr]
  end

  def test_children_are_added_in
    write("a.rb", "#{WORK}def one = until_sampled(0.05) { 1 }\nProcess.wait(fork { one })\nexec RbConfig.ruby, 'b.rb'")
    write("b.rb", "#{WORK}def two = until_sampled(0.05) { 1 }\ntwo")
    write("c.rb", "#{WORK}def three = until_sampled(0.05) { 1 }\nthree")
    data = data_of("--log=kept.jsonl", "sh", "-c", '"$0" a.rb; "$0" c.rb; "$1" -e 1', RUTILE, RbConfig.ruby)
    assert_empty %w[Object#one Object#two Object#three] - flame_names(data)
    assert_equal flame_names(data).sort, flame_names(data_of("--from", *Dir.glob("kept*", base: @folder))).sort
  end

  def test_programs_that_cannot_be_reported_on
    assert_refuses "no program given; try --help", report
    assert_refuses "invalid option: --quick", report("--quick", "a.rb")
    assert_refuses "absent.rb: no such file or command", report("absent.rb"), status: 127
    assert_match(/true ran no Ruby code on this Rutile/, report("true").stderr)
    assert_empty Dir.children(@folder)
  end

  def test_a_bad_output_is_found_before_the_program_runs
    write("a.rb", "puts 1")
    assert_refuses "No such file or directory - absent/a.html", report("-o", "absent/a.html", "a.rb")
    assert_refuses "a.rb would be overwritten", report("-o", "a.rb", "a.rb")
    assert_equal "puts 1", File.read(path("a.rb"))
  end

  def test_a_log_is_read_as_far_as_it_goes
    whole = data_of("--log=a.jsonl", "#{FIXTURES}/allocation.rb")["run"]["samples"]
    log = File.binread(path("a.jsonl"))
    write("cut.jsonl", log[0, log.rindex('"sample.cpu"') + 20])
    assert_equal [whole - 1, true], data_of("--from", "cut.jsonl")["run"].values_at("samples", "cutOff")
    assert_equal "rutile-report: cut.jsonl is cut off\n", report("--diff", "a.jsonl", "cut.jsonl").stderr
  end

  HEADER = %({"format":"rutile-jit-log","version":1}\n)
  NO_LOGS = {
    "" => " is not a log of Rutile's JIT",
    "\xFF\0\1" * 2000 => " is not a log of Rutile's JIT",
    %({"name":"x"}\n) => " is not a log of Rutile's JIT",
    "JIT log of process 1\n" => " is a log in text: give --jit-log a name that ends in .jsonl",
    HEADER.sub("1", "2") => " is a log of version 2, and this Rutile reads version 1",
    "#{HEADER}oops\n" => ":2: this line is not JSON",
    %(#{HEADER}{"event":"compiled.entry","line":"x"}\n) => ":2: this event is malformed"
  }.freeze

  def test_a_file_that_is_no_log
    NO_LOGS.each do |text, message|
      write("x", text)
      assert_refuses "x#{message}", report("--from", "x")
      assert_refuses "x#{message}", report("--diff", "x", "x")
    end
    assert_refuses "No such file or directory - absent", report("--diff", "absent", "x")
    assert_refuses "--diff takes two logs", report("--diff", "x")
  end

  def test_unknown_events_are_passed_over
    write("x", %(#{HEADER}{"event":"from.the.future","line":[]}\n))
    assert_empty data_of("--from", "x")["findings"]
  end
end
