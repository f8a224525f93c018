# test: long
require "erb"
require "open3"
require "optparse"
require "securerandom"
require "tempfile"
require "timeout"

p ERB.new("<%= 6 * 7 %> <%= ERB::Util.h('<b>') %>").result
p Open3.capture2("tr a-z A-Z", stdin_data: "quiet").first
p OptionParser.new { it.on("--size=N", Integer) }.parse(%w[--size=3 rest], into: options = {}), options
p SecureRandom.hex(4).size, SecureRandom.uuid.match?(/\A\h{8}-\h{4}-4\h{3}-[89ab]\h{3}-\h{12}\z/), SecureRandom.uuid_v7[14]
p Array.new(200) { SecureRandom.random_number(3..5) }.uniq.sort, SecureRandom.alphanumeric(3, chars: %w[x x])
p Tempfile.create { it.write("four") }
begin
  Timeout.timeout(0.01) { sleep }
rescue Timeout::Error => e
  p e
end
p $LOAD_PATH.resolve_feature_path("erb").then { |kind, path| [kind, File.basename(path)] }
p $LOAD_PATH.resolve_feature_path("no such library")
