# frozen_string_literal: true

require "digest"
require "zlib"
require_relative "../support/driver"

class RayTracerTest < Driver
  def test_draws_the_picture_that_cruby_draws
    assert_status 0, rutile("#{ROOT}/examples/ray_tracer.rb", "small.png", "64")
    picture = File.binread(path("small.png"))
    assert_equal 36 * (1 + (64 * 3)), Zlib::Inflate.inflate(picture[/IDAT\K.*(?=.{8}IEND)/mn]).bytesize
    assert_equal "888cd19e84805f46", Digest::SHA256.hexdigest(picture)[0, 16]
  end
end
