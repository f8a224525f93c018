# frozen_string_literal: true

# Traces glass and metal spheres on a chequered floor, shows the picture in the terminal as it comes, and saves it.
#
#   rutile examples/ray_tracer.rb [PICTURE.png [WIDTH]]

require_relative "ray_tracer/png"
require_relative "ray_tracer/preview"
require_relative "ray_tracer/scene"

def ring_of_marbles
  colours = [[0.9, 0.15, 0.1], [0.95, 0.55, 0.05], [0.15, 0.7, 0.2], [0.1, 0.55, 0.85], [0.55, 0.2, 0.85]]
  Array.new(10) do |index|
    angle = (index + 0.35) * Math::PI / 5
    centre = Vector.new(2.9 * Math.sin(angle), 0.33, 2.9 * Math.cos(angle))
    Sphere.new(centre, 0.33, Paint.new(Vector.new(*colours[index % 5]), 0.08))
  end
end

def still_life
  Scene.new([
              Floor.new(Paint.new(Vector.new(0.85, 0.82, 0.75), 0.1), Paint.new(Vector.new(0.12, 0.13, 0.17), 0.1)),
              Sphere.new(Vector.new(-1.15, 1.0, 0.5), 1.0, Metal.new(Vector.new(0.95, 0.72, 0.35))),
              Sphere.new(Vector.new(1.1, 0.9, -0.6), 0.9, Glass.new(1.5)),
              Sphere.new(Vector.new(0.75, 0.75, 1.6), 0.75, Paint.new(Vector.new(0.7, 0.05, 0.08), 0.1)),
              *ring_of_marbles
            ], Vector.new(-0.6, 0.9, -0.55).unit)
end

path = ARGV.fetch(0, "ray_tracer.png")
width = Integer(ARGV.fetch(1, "400"), exception: false)
abort "usage: ray_tracer.rb [PICTURE.png [WIDTH]], where WIDTH is at least 16" unless width && width >= 16
height = width * 9 / 16

scene = still_life
camera = Camera.new(Vector.new(0.0, 2.3, -7.0), Vector.new(0.0, 0.55, 0.0), width, height)
preview = Preview.new($stdout, width)
rows = Array.new(height) do |y|
  row = Array.new(width) { |x| camera.pixel(scene, x, y) }
  preview.add(row)
  row
end
File.binwrite(path, PNG.encode(rows))
puts "Wrote #{path} (#{width} by #{height})."
