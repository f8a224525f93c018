# frozen_string_literal: true

require "json"
require_relative "../support/driver"

# --jit-log, --jit-verbose and --jit-stats. In the programs of fixtures/jit_log, a comment `#=> EVENT: SENTENCE` says
# what the log has for that line. N stands for any number.
class JitLogTest < Driver
  FLAGS = %w[--disable-gems --jit-wait --jit-call-threshold=20].freeze
  PROGRAMS = Dir.glob("#{__dir__}/fixtures/jit_log/*.rb").reject { |file| file.end_with?("/warm.rb") }
  EXPECTATION = /#=> ([\w.]+): (.*)/
  WARM = "def warm(name) = 30.times { method(name).call }"

  PROGRAMS.each do |program|
    define_method(:"test_#{File.basename(program, ".rb")}") do
      text, json = logs_of(program)
      assert_equal text.size, json.size
      missing = expectations(program).reject do |line, name, sentence|
        json.zip(text).any? { |event, said| event.values_at("event", "file", "line") == [name, program, line] && said[sentence] }
      end
      assert missing.empty?, "#{missing.map(&:inspect).join("\n")}\nnot in\n#{text.join("\n")}"
    end
  end

  # test/jit/code_cache_test.rb has the one that takes a full cache.
  def test_every_kind_of_event_is_expected_somewhere
    kinds = rutile("-e", "puts Rutile::JIT.stats.keys").stdout.split.grep_v(/\A(time|bytes)\./)
    assert_equal ["unloaded"], kinds - PROGRAMS.flat_map { |program| expectations(program).map { |_, name| name } }
  end

  def test_decisions_are_indented_by_depth_under_their_compilation
    text, json = logs_of(write("nest.rb", "#{WARM}\ndef inner = rand\ndef middle = inner\ndef outer = middle\nwarm(:outer)"))
    first = text.index { |line| line.include?("Object#outer") }
    assert_match(%r{\A#\d+ Object#outer \(/.*/nest.rb:4\): compiled, [\d,]+ bytes in [\d,]+ us\z}, text[first])
    assert_equal(["  nest.rb:4: inlined Object#middle for main", "    nest.rb:3: inlined Object#inner for main",
                  "      nest.rb:2: calls Kernel#rand for main: it is written in C"],
                 text[first + 1, 3].map { |line| line.sub(/, size \d+/, "") })
    assert_equal([[0, "Object#outer"], [1, "Object#middle"], [2, "Object#inner"]].map { |row| [json[first]["unit"], *row] },
                 json[first + 1, 3].map { |event| event.values_at("unit", "depth", "in") })
  end

  def test_json_has_a_refusals_numbers_as_numbers
    refusal = json_of(PROGRAMS.grep(/refusals/).first).find { |event| event["event"] == "refused.budget" }
    assert_equal({ "callee" => "Object#medium", "class" => "main", "sends" => 19, "used" => 1500, "size" => 150, "limit" => 1600 },
                 refusal.slice("callee", "class", "sends", "used", "size", "limit"))
  end

  def test_each_log_begins_with_its_process
    pid = rutile("--jit-log=log.jsonl", "-e", "print $$").stdout.to_i
    assert_equal({ "format" => "rutile-jit-log", "version" => 1, "pid" => pid }, JSON.parse(File.read(path("log.jsonl"))))
    assert_equal "JIT log of process #{rutile("--jit-log=log.txt", "-e", "print $$").stdout}\n", File.read(path("log.txt"))
  end

  def test_odd_names_stay_text
    ["=1+1", "say \"hi\"", "two\nlines", "back\\slash", "%s%n{#x}", "é\e[2J", "nul\0byte"].each do |name|
      file = name.delete("\0")
      program = write("odd.rb", "#{WARM}\neval('def original = 1', nil, #{file.dump})\n" \
                                "named = (Odd = Class.new)\n" \
                                "named.define_method(#{name.dump}) { 1 }\nTHING = named.new\n" \
                                "def sender = THING.send(#{name.to_sym.inspect})\n" \
                                "warm(:original); warm(:sender); named.remove_method(#{name.dump})")
      text, json = logs_of(program)
      assert_equal [text.size, []], [json.size, text.grep(/[[:cntrl:]]/)]
      assert_equal file, json.find { |event| event["name"] == "Object#original" }["file"]
      assert_match(/\Athe method #{Regexp.escape(name[/[^\0]*/])}.* of Odd changed\z/m,
                   json.find { |event| event["event"] == "invalidated" }["cause"])
    end
  end

  def test_a_name_that_is_not_utf8_leaves_the_json_valid
    json = json_of(write("binary.rb", "#{WARM}\neval('def original = 1', nil, \"\\xff.rb\".b)\nwarm(:original)"))
    file = json.find { |event| event["name"] == "Object#original" }["file"]
    assert_equal [true, true], [file.valid_encoding?, file.end_with?(".rb")]
  end

  def test_a_path_that_cannot_be_written_is_an_error_at_the_start
    %w[--jit-log --jit-stats].each do |flag|
      result = rutile("#{flag}=missing/log.txt", "-e", "print 1")
      assert_equal ["", "rutile: cannot write missing/log.txt: No such file or directory\n"], [result.stdout, result.stderr]
      assert_status 1, result
    end
  end

  def test_threads_write_whole_lines
    program = write("threads.rb", <<~'RUBY')
      Array.new(4) do |thread|
        Thread.new { 25.times { |n| callee = method(eval("def m#{thread}_#{n} = Thread.pass")); 60.times { callee.call } } }
      end.each(&:join)
      Rutile::JIT.pause
    RUBY
    assert_prints "", rutile("--jit-call-threshold=5", "--jit-log=log.jsonl", program)
    assert_equal 100, compiled_in("log.jsonl").grep(/\AObject#m\d/).uniq.size
  end

  def test_each_process_has_its_own_file_through_rubyopt
    hot = ->(name) { "#{WARM}; def #{name} = 1; warm(:#{name})" }
    program = "#{hot["parent"]}; puts Process.wait(fork { #{hot["forked"]} }), Process.wait(spawn(#{RUTILE.dump}, '-e', '#{hot["spawned"]}'))"
    pids = command(RUTILE, "-e", program, env: { "RUBYOPT" => "#{FLAGS.join(" ")} --jit-log=log.jsonl" }).stdout.split
    files = ["log.jsonl", *pids.map { |pid| "log.#{pid}.jsonl" }]
    assert_equal([%w[Object#parent], %w[Object#forked], %w[Object#spawned]], files.map { |file| compiled_in(file).grep(/\AObject/) })
    assert_equal(pids.map(&:to_i), files.drop(1).map { |file| read_json(file).first["pid"] })
  end

  def test_verbose_gives_a_line_for_each_compilation
    program = PROGRAMS.grep(/refusals/).first
    expected = logs_of(program).first.grep(/\): (not )?compiled/)
    assert_equal(*[expected, rutile(*FLAGS, "--jit-verbose", program).stderr.lines(chomp: true)].map do |lines|
      lines.map { |line| line.sub(/ in [\d,]+ us\z/, "") }
    end)
  end

  def test_statistics_count_what_the_log_tells
    PROGRAMS.each do |program|
      tally = Hash.new(0)
      json_of(program, "--jit-stats=stats.txt").each { |event| tally[event["event"]] += event.fetch("count", 1) }
      assert_equal tally, statistics(File.read(path("stats.txt"))).reject { |name| name.start_with?("time.", "bytes.") }
    end
  end

  def test_statistics_go_to_standard_error_and_need_no_log
    result = rutile(*FLAGS, "--jit-stats", "-e", "def add(n) = n + 1; callee = method(:add); n = 0; callee.(n += 1) while n < 20; add(0.5)")
    assert_equal({ "compiled.entry" => 1, "exit.type" => 1 }, statistics(result.stderr).slice("compiled.entry", "exit.type"))
    assert_equal({ "compiled.entry" => 0 }, statistics(rutile("--jit-stats", "--disable-jit", "-e", "").stderr))
  end

  private

  def expectations(program)
    File.readlines(program).each_with_index.filter_map do |line, index|
      name, sentence = line.match(EXPECTATION)&.captures
      [index + 1, name, /(\A +|: )#{Regexp.escape(sentence).gsub(/\bN\b/, "[\\d,]+")}( \(\d+ times\))?\z/] if name
    end
  end

  def read_json(name) = File.readlines(path(name), encoding: "UTF-8").map { |line| JSON.parse(line) }
  def compiled_in(name) = read_json(name).select { |event| event["event"] == "compiled.entry" }.map { |event| event["name"] }
  def statistics(text) = text.scan(/^([a-z_.]+) +(\d+)  /).to_h.transform_values(&:to_i)

  def json_of(program, *flags)
    assert_prints "", rutile(*FLAGS, *flags, "--jit-log=log.jsonl", program)
    read_json("log.jsonl").drop(1)
  end

  def logs_of(program)
    assert_prints "", rutile(*FLAGS, "--jit-log=log.txt", program)
    [File.readlines(path("log.txt"), chomp: true, encoding: "UTF-8").drop(1), json_of(program)]
  end
end
