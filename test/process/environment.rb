ENV["RUTILE_A"] = "1"
ENV.update("RUTILE_B" => "2")
p ENV["RUTILE_A"], ENV["RUTILE_A"].frozen?, ENV.fetch("RUTILE_C", 3), ENV.fetch("RUTILE_C") { "#{it}?" }
p ENV.select { |name, _| name.match?(/\ARUTILE_.\z/) }.sort, `echo $RUTILE_B`
p ENV.delete("RUTILE_A"), ENV.key?("RUTILE_A"), ENV.slice("RUTILE_A", "RUTILE_B")
[-> { ENV.fetch("RUTILE_C") }, -> { ENV["a"] = 1 }, -> { ENV["a=b"] = "c" }, -> { ENV["\0"] }].each do |misuse|
  misuse.call
rescue StandardError => e
  p e
end
