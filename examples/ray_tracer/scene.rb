# frozen_string_literal: true

require_relative "vector"

WHITE = Vector.new(1.0, 1.0, 1.0)
# A ray ignores what is nearer than this, or rounding would make it hit the surface that it has just left.
NEAR = 1e-6

# Shapes answer how far along a ray they lie: Float::INFINITY if it misses them.
class Sphere
  def initialize(centre, radius, material)
    @centre = centre
    @radius = radius
    @material = material
  end

  def distance(origin, direction)
    offset = @centre - origin
    closest = offset.dot(direction)
    squared_half_chord = (closest * closest) - offset.dot(offset) + (@radius * @radius)
    return Float::INFINITY if squared_half_chord < 0.0

    half_chord = Math.sqrt(squared_half_chord)
    return closest - half_chord if closest - half_chord > NEAR

    closest + half_chord > NEAR ? closest + half_chord : Float::INFINITY
  end

  def normal_at(point) = (point - @centre) * (1.0 / @radius)
  def material_at(_point) = @material
end

class Floor
  UP = Vector.new(0.0, 1.0, 0.0)

  def initialize(*tiles)
    @tiles = tiles
  end

  def distance(origin, direction) = direction.y < 0.0 && origin.y > NEAR ? -origin.y / direction.y : Float::INFINITY
  def normal_at(_point) = UP
  def material_at(point) = @tiles[((point.x + point.z) * 0.6).floor + ((point.x - point.z) * 0.6).floor & 1]
end

# Schlick's approximation: any surface is a mirror at a grazing angle.
def reflectance(head_on, cosine)
  away = 1.0 - cosine
  head_on + ((1.0 - head_on) * away * away * away * away * away)
end

# Materials answer what colour is seen at a point, following more rays if they need to.
class Paint
  def initialize(colour, gloss)
    @colour = colour
    @gloss = gloss
  end

  def shade(scene, point, normal, direction, bounces)
    matte = @colour * (0.16 + scene.sunlight(point, normal))
    mirrored = scene.trace(point, direction.reflect(normal), bounces - 2)
    matte.mix(mirrored, reflectance(@gloss, -direction.dot(normal)) * 0.7)
  end
end

class Metal
  def initialize(colour)
    @colour = colour
  end

  def shade(scene, point, normal, direction, bounces)
    scene.trace(point, direction.reflect(normal), bounces - 1).tint(@colour)
  end
end

class Glass
  def initialize(refractive_index)
    @index = refractive_index
  end

  def shade(scene, point, normal, direction, bounces)
    entering = direction.dot(normal) < 0.0
    normal *= -1.0 unless entering
    ratio = entering ? 1.0 / @index : @index
    cosine = -direction.dot(normal)
    mirrored = scene.trace(point, direction.reflect(normal), bounces - 2)
    bent_squared = 1.0 - (ratio * ratio * (1.0 - (cosine * cosine)))
    return mirrored if bent_squared < 0.0

    bent = (direction * ratio) + (normal * ((ratio * cosine) - Math.sqrt(bent_squared)))
    scene.trace(point, bent, bounces - 1).mix(mirrored, reflectance(0.05, cosine))
  end
end

class Scene
  HORIZON = Vector.new(0.95, 0.75, 0.6)
  ZENITH = Vector.new(0.08, 0.22, 0.6)

  def initialize(shapes, sun)
    @shapes = shapes
    @sun = sun
  end

  # The colour seen from `origin` along `direction`.
  def trace(origin, direction, bounces)
    return sky(direction) if bounces <= 0

    nearest = nil
    reach = Float::INFINITY
    @shapes.each do |shape|
      distance = shape.distance(origin, direction)
      nearest, reach = shape, distance if distance < reach
    end
    return sky(direction) unless nearest

    point = origin + (direction * reach)
    colour = nearest.material_at(point).shade(self, point, nearest.normal_at(point), direction, bounces)
    colour.mix(HORIZON, reach * reach / ((reach * reach) + 2500.0))
  end

  def sunlight(point, normal)
    facing = normal.dot(@sun)
    facing > 0.0 && @shapes.none? { |shape| shape.distance(point, @sun) < Float::INFINITY } ? facing : 0.0
  end

  private

  def sky(direction)
    colour = HORIZON.mix(ZENITH, Math.sqrt(direction.y.abs))
    glare = direction.dot(@sun) - 0.985
    glare > 0.0 ? colour + (WHITE * (glare * glare * 80_000.0)) : colour
  end
end

class Camera
  BOUNCES = 6
  # Where a pixel is sampled: a rotated grid, which smooths level and upright edges best.
  SAMPLES = [[0.375, 0.125], [0.875, 0.375], [0.625, 0.875], [0.125, 0.625]].freeze

  def initialize(eye, target, width, height)
    @eye = eye
    forward = (target - eye).unit
    @right = Floor::UP.cross(forward).unit * (0.95 / width)
    @down = @right.cross(forward)
    @corner = forward - (@right * (width / 2.0)) - (@down * (height / 2.0))
  end

  # Red, green and blue, each from 0 to 255.
  def pixel(scene, x, y)
    sum = Vector.new(0.0, 0.0, 0.0)
    SAMPLES.each do |dx, dy|
      sum += scene.trace(@eye, (@corner + (@right * (x + dx)) + (@down * (y + dy))).unit, BOUNCES)
    end
    [level(sum.x), level(sum.y), level(sum.z)]
  end

  private

  def level(light) = light >= SAMPLES.size ? 255 : (Math.sqrt(light / SAMPLES.size) * 255.0).to_i
end
