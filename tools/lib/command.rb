# frozen_string_literal: true

require "tempfile"

# Runs a program to its end, or to its time limit, and keeps what it printed.
module Command
  Result = Struct.new(:stdout, :stderr, :status, :timed_out) do
    def success? = !timed_out && status.success? == true

    def ending
      return "timed out" if timed_out
      return "was killed by SIG#{Signal.signame(status.termsig)}" if status.signaled?

      "exited with status #{status.exitstatus}"
    end
  end

  # Output goes to files, not pipes, so that a stray child that holds them open cannot make us wait.
  def self.run(*argv, timeout:, env: {}, chdir: ".")
    Tempfile.create("stdout") do |out|
      Tempfile.create("stderr") do |err|
        pid = Process.spawn(env, [argv.first] * 2, *argv.drop(1),
                            in: File::NULL, out: out, err: err, chdir: chdir, pgroup: true)
        status, timed_out = wait(pid, timeout)
        Result.new(*[out, err].map { |file| File.read(file.path, encoding: "UTF-8") }, status, timed_out)
      end
    end
  end

  def self.wait(pid, timeout)
    waiter = Process.detach(pid)
    begin
      timed_out = waiter.join(timeout).nil?
    ensure
      kill_group(pid)
    end
    [waiter.value, timed_out]
  end

  def self.kill_group(pid)
    Process.kill(:KILL, -pid)
  rescue Errno::ESRCH
    nil # It has ended and left no children.
  end

  private_class_method :wait
end
