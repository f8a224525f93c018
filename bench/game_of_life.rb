# frozen_string_literal: true

# Blocks over nested arrays: Conway's Game of Life on a board whose edges meet.

require_relative "harness/harness"

class Board
  NEIGHBOURS = ([-1, 0, 1].product([-1, 0, 1]) - [[0, 0]]).freeze

  def initialize(size)
    @size = size
    @rows = Array.new(size) { |y| Array.new(size) { |x| yield x, y } }
  end

  def alive?(x, y) = @rows[y % @size][x % @size]
  def population = @rows.sum { |row| row.count(true) }

  def next_generation
    Board.new(@size) do |x, y|
      company = NEIGHBOURS.count { |dx, dy| alive?(x + dx, y + dy) }
      company == 3 || (company == 2 && alive?(x, y))
    end
  end
end

run_benchmark do
  board = Board.new(64) { |x, y| ((x * x) + (3 * y) + (x * y)) % 7 < 3 }
  Array.new(40) { (board = board.next_generation).population }
end
