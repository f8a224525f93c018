# frozen_string_literal: true

# Writes PNG files. Deflate allows blocks that are merely stored, so no compressor is needed.
module PNG
  SIGNATURE = "\x89PNG\r\n\x1A\n".b
  CRC_TABLE = Array.new(256) do |byte|
    8.times.inject(byte) do |crc, _|
      crc.odd? ? (crc >> 1) ^ 0xEDB88320 : crc >> 1
    end
  end.freeze
  LARGEST_BLOCK = 0xFFFF

  # `rows` hold [red, green, blue] for each pixel.
  def self.encode(rows)
    header = [rows.first.size, rows.size, 8, 2, 0, 0, 0].pack("NNC5")
    unfiltered = rows.map { |row| [0, *row.flatten].pack("C*") }.join
    SIGNATURE + chunk("IHDR", header) + chunk("IDAT", zlib_stream(unfiltered)) + chunk("IEND", "")
  end

  def self.chunk(type, data) = [data.bytesize, type, data, crc32(type + data)].pack("Na4a*N")

  def self.zlib_stream(data)
    blocks = (0...data.bytesize).step(LARGEST_BLOCK).map do |start|
      block = data.byteslice(start, LARGEST_BLOCK)
      last = start + LARGEST_BLOCK >= data.bytesize
      [last ? 1 : 0, block.bytesize, block.bytesize ^ 0xFFFF, block].pack("Cvva*")
    end
    [0x78, 0x01, blocks.join, adler32(data)].pack("CCa*N")
  end

  def self.crc32(data)
    crc = 0xFFFFFFFF
    data.each_byte { |byte| crc = CRC_TABLE[(crc ^ byte) & 0xFF] ^ (crc >> 8) }
    crc ^ 0xFFFFFFFF
  end

  def self.adler32(data)
    low, high = 1, 0
    data.each_byte do |byte|
      low = (low + byte) % 65_521
      high = (high + low) % 65_521
    end
    (high << 16) | low
  end
end
