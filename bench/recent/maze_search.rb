# frozen_string_literal: true

# Carves a maze, then searches it breadth first and with A*, with points as keys.

require_relative "../harness/harness"

Point = Data.define(:x, :y) do
  def +(other) = Point.new(x + other.x, y + other.y)
  def distance(other) = (x - other.x).abs + (y - other.y).abs
end

class Maze
  STEPS = [Point.new(1, 0), Point.new(0, 1), Point.new(-1, 0), Point.new(0, -1)].freeze

  def initialize(size, random)
    @size = size
    @doors = Hash.new { |doors, room| doors[room] = [] }
    carve(random)
  end

  def distances_from(start)
    distances = { start => 0 }
    queue = [start]
    while (room = queue.shift)
      @doors[room].reject { distances.key?(it) }.each do |neighbour|
        distances[neighbour] = distances[room] + 1
        queue << neighbour
      end
    end
    distances
  end

  def route(start, goal)
    came_from = { start => nil }
    open = [[start.distance(goal), 0, start]]
    until came_from.key?(goal)
      _, cost, room = open.delete(open.min_by(&:first))
      @doors[room].each do |neighbour|
        next if came_from.key?(neighbour)

        came_from[neighbour] = room
        open << [cost + 1 + neighbour.distance(goal), cost + 1, neighbour]
      end
    end
    Enumerator.produce(goal) { came_from[it] }.take_while(&:itself).reverse
  end

  private

  def inside?(room) = room.x.between?(0, @size - 1) && room.y.between?(0, @size - 1)

  def carve(random)
    trail = [Point.new(0, 0)]
    seen = Set.new(trail)
    until trail.empty?
      choices = STEPS.map { trail.last + it }.select { inside?(it) && !seen.include?(it) }
      next trail.pop if choices.empty?

      room = choices[random.rand(choices.size)]
      @doors[trail.last] << room
      @doors[room] << trail.last
      seen << room
      trail << room
    end
  end
end

run_benchmark do
  maze = Maze.new(90, Random.new(5))
  farthest, distance = maze.distances_from(Point.new(0, 0)).max_by { |_room, steps| steps }
  [distance, maze.route(farthest, Point.new(45, 45)).size]
end
