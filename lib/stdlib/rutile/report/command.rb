# frozen_string_literal: true

require "fileutils"
require "optparse"
require "tmpdir"
require_relative "diff"
require_relative "exact_counts"
require_relative "launch"
require_relative "page"
require_relative "recording"

module RutileReport
  # The command line of rutile-report. docs/report.md is its manual.
  class Command
    USAGE = <<~TEXT
      Usage: rutile-report [-o PAGE] [--log=FILE] [--exact] PROGRAM [ARGS...]
             rutile-report [-o PAGE] --from LOG.jsonl...
             rutile-report --diff OLD.jsonl NEW.jsonl

      Runs a Ruby script or a command once, and writes a page that says where its time went and why.

    TEXT

    def self.run(arguments)
      new.run(arguments)
    rescue Error, OptionParser::ParseError, SystemCallError => e
      warn "rutile-report: #{RutileReport.one_line(e.message.sub(/ @ \w+/, ""))}"
      exit e.is_a?(Error) ? e.status : Error::TROUBLE
    end

    def run(arguments)
      @options = { output: "report.html" }
      rest = parser.order(arguments.map(&:b), into: @options).map { it.force_encoding("UTF-8") }
      if @options[:diff] then compare(rest)
      elsif rest.empty? then raise Error, "no #{@options[:from] ? "log" : "program"} given; try --help"
      elsif @options[:from] then draw(rest)
      else record(rest)
      end
    end

    private

    def parser
      OptionParser.new(USAGE, 20, "  ") do |parser|
        parser.version = Rutile::VERSION
        parser.on("-o", "--output=PAGE", "Where the page goes. The default is report.html.")
        parser.on("--log=FILE", "Keep the log too, for --diff or --from.")
        parser.on("--exact", "Count every instruction and allocation. This distorts the times.")
        parser.on("--from", "Run nothing: draw logs that were written with --jit-log-samples.")
        parser.on("--diff", "List the JIT's decisions that changed between two logs.")
      end
    end

    def compare(paths)
      raise Error, "--diff takes two logs" unless paths.size == 2

      logs = paths.map { Log.new(it) }
      diff = Diff.new(*logs)
      logs.select(&:cut_off?).each { warn "rutile-report: #{RutileReport.one_line(it.path)} is cut off" }
      puts diff
      exit diff.empty?
    end

    def draw(paths)
      check_output(@options[:output], paths)
      write_page(Recording.new(paths.map { Log.new(it) }), title: paths.join(" "))
    end

    def record(words)
      launch = Launch.new(words)
      @options.values_at(:output, :log).compact.each { check_output(it, [launch.program]) }
      status = in_scratch_folder { run_and_draw(launch, it) }
      exit status.exitstatus if status.exited?
      die_of(status.termsig)
    end

    # The program's status comes before ours: it has run, whatever becomes of the page.
    def run_and_draw(launch, folder)
      status = launch.run(["--jit-log=#{folder}/log.jsonl", "--jit-log-samples",
                           *(ExactCounts.flags(folder) if @options[:exact])])
      draw_run(launch, folder, status)
      status
    rescue Error, SystemCallError => e
      raise if status.nil? || status.success?

      warn "rutile-report: #{RutileReport.one_line(e.message)}"
      status
    end

    def draw_run(launch, folder, status)
      paths = Dir.glob("log*.jsonl", base: folder).sort_by(&:size).map { "#{folder}/#{it}" }.select { File.size?(it) }
      keep(paths, @options[:log]) if @options[:log]
      recording = Recording.new(paths.map { Log.new(it) })
      raise Error, "#{launch.program} ran no Ruby code on this Rutile" if recording.process_count <= launch.overhead

      write_page(recording, title: launch.title, status:, exact: (ExactCounts.new(folder) if @options[:exact]))
    end

    # As the instruments name a child's file.
    def keep(paths, name)
      extension = File.extname(name)
      paths.each { FileUtils.cp(it, "#{name.delete_suffix(extension)}#{it[/(\.\d+)?(?=\.jsonl\z)/]}#{extension}") }
    end

    def write_page(recording, **details)
      File.write(@options[:output], Page.new(recording, **details).to_html)
      warn "rutile-report: wrote #{RutileReport.one_line(@options[:output])}"
    end

    # Before the program runs, since that may take long and cannot be repeated.
    def check_output(path, inputs)
      raise Error, "#{path} would be overwritten" if inputs.any? { File.identical?(it, path) }

      existed = File.exist?(path) || File.symlink?(path)
      File.open(path, "a").close
      File.delete(path) unless existed
    end

    # A flag in the environment cannot hold a space. A child that outlives the program may still be writing there.
    def in_scratch_folder
      folder = Dir.mktmpdir("rutile-report", Dir.tmpdir.match?(/\s/) ? "/tmp" : Dir.tmpdir)
      yield folder
    ensure
      FileUtils.rm_rf(folder) if folder
    end

    # Ruby keeps a few signals to itself, and a second core dump would hide the program's.
    def die_of(signal)
      Process.setrlimit(:CORE, 0)
      exec "/bin/sh", "-c", "kill -#{signal} $$; exit #{128 + signal}"
    end
  end
end
