# frozen_string_literal: true

require "json"
require_relative "driver"

# The base of the tests of rutile-report, which read the data that its page carries.
class ReportDriver < Driver
  REPORT = "#{File.dirname(RUTILE)}/rutile-report".freeze
  FIXTURES = "#{ROOT}/test/report/fixtures".freeze
  WORK = %(require #{"#{FIXTURES}/until_sampled".dump}\n).freeze
  WROTE = "rutile-report: wrote report.html\n"

  private

  def report(*arguments, env: {}) = command(REPORT, *arguments, env: env)
  def html = File.read(path("report.html"), encoding: "UTF-8")
  def data = JSON.parse(html[%r{<script id="data" type="application/json">(.*?)</script>}m, 1])

  def data_of(*arguments)
    result = report(*arguments)
    assert_equal WROTE, result.stderr
    assert_status 0, result
    data
  end

  def place_in(data, (file, line)) = [File.basename(data["texts"][file]), line]
  def flame_names(data) = data["flame"].map { |row| data["texts"][row[1]] }

  def assert_refuses(message, result, status: 2)
    assert_equal ["", "rutile-report: #{message}\n"], [result.stdout, result.stderr]
    assert_status status, result
  end
end
