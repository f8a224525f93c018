# frozen_string_literal: true

require "digest/sha2" # Digest would load it on first use, which two threads must not do at once.
require "tmpdir"
require_relative "../command"

module Spec
  # An example is known by a short hash of its name, so that the record holds none of ruby/spec's text.
  Example = Struct.new(:id, :name, :passed)

  # One spec file, run by mspec in a process, a network namespace and a folder of its own.
  class FileRun
    REPORTER = File.join(__dir__, "reporter.rb")
    # Specs open sockets and look names up; with only loopback, none of that leaves the machine.
    # They also send signals and change priorities, so they see no process but their own. The shell stays as the
    # first of those, which the kernel shields from signals.
    ISOLATED = ["unshare", "--net", "--pid", "--fork", "--kill-child", "--mount-proc",
                *("--map-root-user" unless Process.euid.zero?),
                "sh", "-c", 'ip link set lo up && "$@"; exit $?', "sh"].freeze

    # `trouble` says why the file did not run to its end, or is nil.
    attr_reader :path, :examples, :trouble

    def initialize(path, settings)
      @path = path
      Dir.mktmpdir("rutile-spec") do |scratch|
        report = File.join(scratch, "report")
        result = run(settings, scratch, report)
        read(File.exist?(report) ? File.binread(report) : "", result)
      end
    end

    def passed_ids = examples.select(&:passed).map(&:id)

    private

    def run(settings, scratch, report)
      work = File.join(scratch, "work").tap { |folder| Dir.mkdir(folder) }
      env = { "RUTILE_SPEC_REPORT" => report, "RUBY_EXE" => settings[:rutile], "LC_ALL" => "C.UTF-8",
              "SPEC_TEMP_DIR" => File.join(work, "tmp"), "HOME" => work, "RUBY_FLAGS" => "" }
      mspec = [File.join(settings[:mspec], "bin/mspec-run"), REPORTER, File.join(settings[:spec], path)]
      Command.run(*ISOLATED, settings[:rutile], *settings[:flags], *mspec,
                  env: env, chdir: work, timeout: settings[:timeout])
    end

    def read(report, result)
      lines = report.lines(chomp: true).map { |line| line.split(" ", 2) }
      seen = Hash.new(0)
      @examples = lines.filter_map do |outcome, name|
        next unless %w[pass fail].include?(outcome)

        stable_name = name.to_s.gsub(/0x\h+/, "")
        id = Digest::SHA256.hexdigest("#{seen[stable_name] += 1} ".b + stable_name)[0, 6]
        Example.new(id, name, outcome == "pass")
      end
      @trouble = trouble_in(lines, result)
    end

    # The shell reports a signal as a status above 128.
    def ending(result)
      signal = Signal.signame(result.status.exitstatus - 128) if result.status.exitstatus.to_i > 128
      signal ? "was killed by SIG#{signal}" : result.ending
    end

    def trouble_in(lines, result)
      complaint = result.stderr.scrub[/^(?!Killed).+/]
      return [ending(result), *complaint].join(": ") unless lines.assoc("end")

      "raised outside an example: #{lines.assoc("error").last}" if lines.assoc("error")
    end
  end
end
