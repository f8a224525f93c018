# frozen_string_literal: true

# A flock of birds that steer by their neighbours, with immutable vectors and a grid of cells.

require_relative "../harness/harness"

class Vector
  attr_reader :x, :y

  def initialize(x, y)
    @x = x
    @y = y
  end

  ZERO = new(0.0, 0.0)

  def +(other) = Vector.new(x + other.x, y + other.y)
  def -(other) = Vector.new(x - other.x, y - other.y)
  def *(other) = Vector.new(x * other, y * other)
  def /(other) = Vector.new(x / other, y / other)
  def length = Math.sqrt((x**2) + (y**2))
  def limit(most) = length > most ? self * (most / length) : self
  def wrap(size) = Vector.new(x % size, y % size)
end

class Bird
  SIGHT = 25.0

  attr_reader :position, :velocity

  def initialize(position, velocity)
    @position = position
    @velocity = velocity
  end

  def cell = [(position.x / SIGHT).floor, (position.y / SIGHT).floor]

  def steer(others)
    near = others.select { |other| !other.equal?(self) && (other.position - position).length < SIGHT }
    return if near.empty?

    centre = near.sum(Vector::ZERO, &:position) / near.size
    heading = near.map(&:velocity).reduce(:+) / near.size
    @velocity = (velocity + ((centre - position) * 0.01) + ((heading - velocity) * 0.05) + avoid(near)).limit(3.0)
  end

  def fly(size)
    @position = (position + velocity).wrap(size)
  end

  private

  def avoid(near)
    near.inject(Vector::ZERO) do |push, other|
      away = position - other.position
      away.length < 8 ? push + (away * 0.05) : push
    end
  end
end

AROUND = [-1, 0, 1].product([-1, 0, 1]).freeze

run_benchmark do
  random = Random.new(7)
  birds = Array.new(400) do
    Bird.new(Vector.new(random.rand(300.0), random.rand(300.0)), Vector.new(random.rand - 0.5, random.rand - 0.5))
  end
  12.times do
    cells = birds.group_by(&:cell)
    birds.each do |bird|
      column, row = bird.cell
      bird.steer(AROUND.flat_map { |dx, dy| cells.fetch([column + dx, row + dy], []) })
    end
    birds.each { it.fly(300.0) } # rubocop:disable Style/CombinableLoops -- all steer before any moves
  end
  birds.sum { it.velocity.length }.round(6)
end
