# frozen_string_literal: true

require "core_cases"

FOLDER = File.join(ENV.fetch("TMPDIR", "/tmp"), "rutile-bench-#{Process.pid}")
Dir.mkdir(FOLDER)
at_exit do
  Dir.each_child(FOLDER) { |name| File.delete(File.join(FOLDER, name)) }
  Dir.rmdir(FOLDER)
end

CoreCases.run("IO", <<~CASES) do |size|
  File.read(path)
  File.readlines(path, chomp: true)
  n = 0; File.foreach(path) { |line| n += line.size }; n
  File.open(path) { |f| n = 0; n += 1 while f.gets; n }
  File.open(path) { |f| n = 0; n += 1 while f.getc; n }
  words.each { |w| null.puts(w) }.size
  words.sum { |w| null.write(w) }
  words.map { |w| File.basename(File.join("a", w), ".rb") }
CASES
  path = File.join(FOLDER, size.to_s)
  File.write(path, words(size).join("\n"))
  { words: words(size), path: path, null: File.open(File::NULL, "w") }
end
