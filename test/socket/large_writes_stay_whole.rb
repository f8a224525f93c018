require_relative "fixtures/pair"

client, server = UNIXSocket.pair
size = 600_000
writers = %w[a b c].map { |letter| Thread.new { client.write(letter * size) } }
p server.read(3 * size).squeeze.chars.sort, writers.map(&:value)
