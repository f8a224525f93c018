# frozen_string_literal: true

require "core_cases"
require "stringio"
require "zlib"

CoreCases.run("Zlib", <<~CASES) do |size|
  Zlib.deflate(text).size.positive?
  Zlib.deflate(text, Zlib::BEST_SPEED).size.positive?
  Zlib.inflate(deflated)
  Zlib.gunzip(gzipped)
  Zlib::GzipReader.new(StringIO.new(gzipped)).readlines
  gz = Zlib::GzipWriter.new(StringIO.new); lines.each { |line| gz.write(line) }; gz.finish; lines.size
  lines.sum { |line| Zlib.crc32(line) }
  Zlib.adler32(text)
CASES
  lines = words(size).zip(integers(size)).map { |pair| "#{pair.join(" ")}\n" }
  text = lines.join
  { lines: lines, text: text, deflated: Zlib.deflate(text), gzipped: Zlib.gzip(text) }
end
