# frozen_string_literal: true

require "io/console"
require "io/wait"
require "pty"
require_relative "../support/gem_driver"

class IrbTest < GemDriver
  UP = "\e[A"
  DOWN = "\e[B"
  END_OF_LINE = "\C-e"
  CURSOR_QUERY = "\e[6n"

  def test_edits_several_lines_and_completes
    in_terminal("irb", "--nocolorize") do
      await "irb(main):001>"
      type "def twice(x)\r", "002*"
      type "x * 2\r", "003*"
      type "end", "end"
      type "#{UP}#{END_OF_LINE} + 1", "+ 1"
      type "#{DOWN}#{END_OF_LINE}\r", "=> :twice"
      type "twice(20)\r", "=> 41"
      type "'ab'.swapc", "swapcase!"
      type "\t", "'ab'.swapcase"
      type "\r", '=> "AB"'
    end
  end

  def test_a_binding_starts_a_session
    in_terminal("ruby", "-e", "hidden = 6 * 7; binding.irb") do
      await "irb(main)"
      type "hidden\r", "42"
    end
  end

  private

  def in_terminal(name, *arguments)
    @output, @input, pid = PTY.spawn(environment(BIN).merge("TERM" => "xterm", "LC_ALL" => "C.UTF-8"),
                                     "#{BIN}/#{name}", *arguments, chdir: @folder)
    @output.winsize = [40, 100]
    yield
  ensure
    Process.kill(:KILL, pid)
    Process.wait(pid)
    [@output, @input].each(&:close)
  end

  def type(keys, expected)
    @input.write(keys)
    await expected
  end

  def await(expected)
    screen = +""
    until screen.gsub(/\e\[[\d;?]*[a-zA-Z]/, "").include?(expected)
      assert @output.wait_readable(20), "Waited for #{expected}, and saw #{screen.inspect}"
      screen << (text = @output.readpartial(4096))
      @input.write("\e[1;1R") if text.include?(CURSOR_QUERY)
    end
  end
end
