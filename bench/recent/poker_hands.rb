# frozen_string_literal: true

# Ranks the best five of seven cards for many deals, in the style of Enumerable.

require_relative "../harness/harness"

Card = Struct.new(:rank, :suit)

class Hand
  include Comparable

  PATTERNS = { [4, 1] => :four, [3, 2] => :full_house, [3, 1, 1] => :three, [2, 2, 1] => :two_pair,
               [2, 1, 1, 1] => :pair }.freeze
  ORDER = %i[high pair two_pair three straight flush full_house four straight_flush].freeze

  def initialize(cards) = @cards = cards
  def <=>(other) = score <=> other.score
  def score = @score ||= [ORDER.index(category), *groups.map(&:first)]

  def category
    PATTERNS.fetch(groups.map(&:last)) do
      next :straight_flush if straight? && flush?
      next :flush if flush?

      straight? ? :straight : :high
    end
  end

  private

  def groups = @groups ||= @cards.map(&:rank).tally.sort_by { |rank, count| [-count, -rank] }
  def flush? = @cards.map(&:suit).uniq.one?
  def straight? = @cards.map(&:rank).sort.each_cons(2).all? { |low, high| high == low + 1 }
end

DECK = (2..14).to_a.product(%i[clubs diamonds hearts spades]).map { Card.new(*it) }.freeze

run_benchmark do
  random = Random.new(19)
  winners = Array.new(150) do
    cards = DECK.sort_by { random.rand }
    board = cards.pop(5)
    best = cards.each_slice(2).first(4).map { |hole| (hole + board).combination(5).map { Hand.new(it) }.max }
    best.each_with_index.max_by { |hand, _seat| hand }.then { |hand, seat| [hand.category, seat] }
  end
  winners.group_by(&:first).transform_values { |wins| wins.map(&:last).tally.sort }.sort
end
