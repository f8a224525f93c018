# frozen_string_literal: true

require_relative "../support/driver"

# Where an instrument writes, when a program forks, starts others, moves or ends oddly.
# Each process makes a number of Ranges, by which its report is known.
class ReportFilesTest < Driver
  FLAG = "--debug-counters=report.txt"

  def ranges(count) = "#{count}.times { $kept = (it..it) }"
  def child(count) = [RUTILE, "-e", ranges(count)].inspect[1..-2]
  def ranges_in(text) = text.scan(/^allocated\.range +(\d+)/).flatten.map(&:to_i)
  def reports = Dir.glob("**/report*", base: @folder).to_h { |name| [name, ranges_in(File.read(path(name)))] }
  def inherited(program, flag = FLAG) = command(RUTILE, "-e", program, env: { "RUBYOPT" => flag })

  def test_a_new_run_replaces_the_file
    [3, 4].each { |count| assert_prints "", rutile(FLAG, "-e", ranges(count)) }
    assert_equal({ "report.txt" => [4] }, reports)
  end

  def test_a_forked_child_reports_only_its_own_counts
    pid = rutile(FLAG, "-e", "#{ranges(3)}; print Process.wait(fork { #{ranges(5)} })").stdout
    assert_equal({ "report.txt" => [3], "report.#{pid}.txt" => [5] }, reports)
  end

  def test_a_started_child_writes_beside_its_parent_from_any_directory
    pid = inherited("Dir.mkdir('sub'); Dir.chdir('sub'); print Process.wait(spawn(#{child(5)})); #{ranges(3)}").stdout
    assert_equal({ "report.txt" => [3], "report.#{pid}.txt" => [5] }, reports)
  end

  def test_a_child_that_starts_after_its_parent_has_ended_leaves_the_parents_file
    write("parent.rb", "reader, $writer = IO.pipe; print spawn('sh', '-c', 'read x; exec \"$@\"', 'sh', #{child(5)}, in: reader)")
    pid = command("sh", "-c", 'RUBYOPT=$1 "$0" parent.rb | cat', RUTILE, FLAG).stdout
    assert_equal({ "report.txt" => [0], "report.#{pid}.txt" => [5] }, reports)
  end

  def test_a_child_with_a_path_of_its_own_writes_that_path
    assert_prints "", inherited("system #{RUTILE.inspect}, '--debug-counters=report2', '-e', #{ranges(5).inspect}")
    assert_equal({ "report.txt" => [0], "report2" => [5] }, reports)
  end

  def test_an_unrelated_process_does_not_take_a_file_that_is_in_use
    pid = rutile(FLAG, "-e", "print Process.wait(spawn({ 'RUBYOPT' => '#{FLAG}' }, #{child(5)}, unsetenv_others: true))").stdout
    assert_equal({ "report.txt" => [0], "report.#{pid}.txt" => [5] }, reports)
  end

  def test_exec_keeps_the_file_and_writes_no_second_header
    assert_prints "", inherited("exec #{child(5)}", "#{FLAG} --malloc-stats=sites.csv")
    assert_equal({ "report.txt" => [5] }, reports)
    assert_equal 1, File.readlines(path("sites.csv")).grep(/^by,/).size
  end

  def test_each_processs_csv_has_one_header
    assert_prints "", inherited("Process.wait(fork {}); Process.wait(fork { exec #{child(1)} })", "--malloc-stats=m.csv")
    headers = Dir.glob(path("m*.csv")).map { |file| File.readlines(file).each_with_index.filter_map { |l, i| i if l[/^by,/] } }
    assert_equal [[0], [0], [0]], headers
  end

  def test_a_program_that_closes_every_descriptor_keeps_its_own_files_clean
    assert_prints "", rutile(FLAG, "-e", <<~RUBY)
      Dir.mkdir("sub")
      Dir.chdir("sub")
      IO.for_fd(3).close
      $own = File.open("own.txt", "w")
      raise unless $own.fileno == 3
      Process.wait(fork { $own.syswrite("child") })
      #{ranges(3)}
    RUBY
    assert_equal ["child", [3]], [File.read(path("sub/own.txt")), reports["report.txt"]]
  end

  def test_a_log_is_neither_repeated_by_a_fork_nor_lost_at_exec
    warm = ->(name) { "def #{name} = 1; 50.times { send(:#{name}) }" }
    program = "#{warm["first"]}; print Process.wait(fork { #{warm["forked"]} }); exec #{RUTILE.inspect}, '-e', '#{warm["second"]}'"
    pid = inherited(program, "--jit-log=log.txt --jit-wait --jit-call-threshold=1").stdout
    names = ["log.txt", "log.#{pid}.txt"].map { |name| File.read(path(name)).scan(/Object#(first|second|forked)/).flatten.uniq }
    assert_equal [%w[first second], %w[forked]], names
  end

  def test_two_instruments_may_share_a_file
    assert_prints "", rutile(FLAG, "--malloc-stats=report.txt", "-e", ranges(3))
    assert_equal({ "report.txt" => [3] }, reports)
    assert_match(/^Malloc statistics/, File.read(path("report.txt")))
  end

  def test_every_way_of_ending_reports_once
    ["exit 3", "exit! 3", "raise", "abort", "Process.kill(:TERM, $$); sleep"].each do |ending|
      assert_equal [3], ranges_in(rutile("--debug-counters", "-e", "#{ranges(3)}; #{ending}").stderr), ending
    end
  end

  def test_processes_share_standard_output
    result = inherited("puts 'first'; system #{child(5)}; #{ranges(3)}", "--debug-counters=/dev/stdout")
    assert_equal ["first\n", [5, 3]], [result.stdout.lines.first, ranges_in(result.stdout)]
  end

  def test_the_flag_works_on_the_shebang_line
    assert_prints "", rutile(write("script.rb", "#!/usr/bin/ruby #{FLAG}\n#{ranges(3)}"))
    assert_equal({ "report.txt" => [3] }, reports)
  end

  def test_a_path_that_cannot_be_written_is_an_error_at_the_start
    %w[--debug-counters --malloc-stats].each do |flag|
      result = rutile("#{flag}=missing/report.txt", "-e", "print 1")
      assert_equal ["", "rutile: cannot write missing/report.txt: No such file or directory\n"], [result.stdout, result.stderr]
      assert_status 1, result
    end
  end

  def test_a_full_disk_is_reported_once
    File.symlink("/dev/full", path("full.csv"))
    result = rutile("--malloc-stats=full.csv", "-e", "print 1")
    assert_equal ["1", "rutile: cannot write full.csv: No space left on device\n"], [result.stdout, result.stderr]
  end
end
