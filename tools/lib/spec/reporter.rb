# frozen_string_literal: true

# mspec loads this, in the engine under test, as if it were the first spec file. It writes a line for each example as
# that ends, so a crash loses only the examples after it.
class ExampleReporter
  def initialize(path)
    @file = File.open(path, "wb")
    @file.sync = true
    @pid = Process.pid
  end

  def before(_state)
    @passed = @raised = false
  end

  def passed(*)
    @passed = true
  end

  # The `after` blocks and mock checks come later than `passed`, and may still fail the example.
  def exception(failure)
    @raised = true
    report("error", failure.message) unless MSpec.current&.state
  end

  # An example that was skipped neither passes nor fails.
  def after(state)
    report(@raised ? "fail" : "pass", state.description) if @passed || @raised
  end

  def finish = report("end", "")

  private

  def report(outcome, name)
    @file.write("#{outcome} #{name.b.tr("\n", " ")}\n") if Process.pid == @pid
  end
end

reporter = ExampleReporter.new(ENV.fetch("RUTILE_SPEC_REPORT"))
%i[before passed exception after finish].each { |event| MSpec.register(event, reporter) }

# The specs of the C API compile their extensions here. In the checkout, they would outlast changes to our headers.
OBJDIR = File.expand_path("extensions")
