# frozen_string_literal: true

require "core_cases"
require "stringio"

CoreCases.run("StringIO", <<~CASES) do |size|
  io = StringIO.new; pieces.each { |piece| io.write(piece) }; io.string
  io = StringIO.new; pieces.each { |piece| io << piece << " " }; io.string
  io = StringIO.new; pieces.each { |piece| io.puts(piece) }; io.string
  io = StringIO.new; pieces.each { |piece| io.printf("%-12s|", piece) }; io.string
  io = StringIO.new(text.dup); pieces.each { |piece| io.write(piece) }; io.string
  io = StringIO.new(text); n = 0; n += 1 while io.gets; n
  n = 0; StringIO.new(text).each_line { |line| n += line.size }; n
  StringIO.new(text).readlines(chomp: true)
  io = StringIO.new(text); n = 0; n += 1 while io.getc; n
  io = StringIO.new(text); n = 0; n += 1 while io.getbyte; n
  io = StringIO.new(text); n = 0; n += 1 while io.read(16); n
  io = StringIO.new(text); buffer = +""; n = 0; n += 1 while io.read(16, buffer); n
  StringIO.new(text).read
CASES
  { pieces: words(size), text: words(size).each_slice(2).map { |pair| "#{pair.join(" ")}\n" }.join }
end
