# frozen_string_literal: true

# Small objects and arrays: Dijkstra's algorithm, with a binary heap, over a grid of roads.

require_relative "harness/harness"

Road = Struct.new(:destination, :miles)
Visit = Struct.new(:town, :distance)

class Frontier
  def initialize
    @visits = []
  end

  def empty? = @visits.empty?

  def push(visit)
    place = @visits.size
    while place > 0 && @visits[parent = (place - 1) / 2].distance > visit.distance
      @visits[place] = @visits[parent]
      place = parent
    end
    @visits[place] = visit
  end

  def pop
    nearest = @visits.first
    last = @visits.pop
    sink(last) unless empty?
    nearest
  end

  private

  def sink(visit)
    place = 0
    while (child = (2 * place) + 1) < @visits.size
      child += 1 if child + 1 < @visits.size && @visits[child + 1].distance < @visits[child].distance
      break if visit.distance <= @visits[child].distance

      @visits[place] = @visits[child]
      place = child
    end
    @visits[place] = visit
  end
end

def distances_from(start, roads)
  distances = Array.new(roads.size)
  frontier = Frontier.new
  frontier.push(Visit.new(start, 0))
  until frontier.empty?
    visit = frontier.pop
    next if distances[visit.town]

    distances[visit.town] = visit.distance
    roads[visit.town].each do |road|
      frontier.push(Visit.new(road.destination, visit.distance + road.miles)) unless distances[road.destination]
    end
  end
  distances
end

def grid_of_roads(side)
  towns = side * side
  Array.new(towns) do |town|
    [1, -1, side, -side].map { |step| Road.new((town + step) % towns, 1 + (((town * 31) + (step * 17)) % 23)) }
  end
end

roads = grid_of_roads(120)
run_benchmark { [0, 777, 9001].map { |start| distances_from(start, roads).sum } }
