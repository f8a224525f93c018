# frozen_string_literal: true

# Spelling correction three ways: a trie for prefixes, edits that are in the dictionary, and edit distance.

require_relative "../harness/harness"

class Trie
  def initialize
    @children = {}
    @ends_word = false
  end

  def add(word)
    word.each_char.inject(self) { |node, char| node.children[char] ||= Trie.new }.ends_word = true
  end

  def completions(prefix)
    node = prefix.chars.reduce(self) { |found, char| found&.children&.[](char) }
    node ? node.words(prefix) : []
  end

  protected

  attr_reader :children
  attr_accessor :ends_word

  def words(prefix) = (ends_word ? [prefix] : []) + children.flat_map { |char, child| child.words(prefix + char) }
end

LETTERS = ("a".."l").to_a.freeze

def edits(word)
  splits = (0..word.size).map { |index| [word[0, index], word[index..]] }
  splits.flat_map do |left, right|
    inserted = LETTERS.map { "#{left}#{it}#{right}" }
    next inserted if right.empty?

    inserted + LETTERS.map { left + it + right[1..] } + [left + right[1..]]
  end
end

def distance(from, to)
  row = (0..to.size).to_a
  from.each_char.with_index(1) do |char, line|
    next_row = [line]
    to.each_char.with_index do |other, column|
      next_row << [next_row.last + 1, row[column + 1] + 1, row[column] + (char == other ? 0 : 1)].min
    end
    row = next_row
  end
  row.last
end

random = Random.new(17)
WORDS = Array.new(4000) { Array.new(3 + random.rand(6)) { LETTERS[random.rand(12)] }.join }.uniq.freeze
TYPOS = WORDS.first(250).map { |word| word.dup.tap { it[random.rand(word.size)] = "e" } }.freeze

run_benchmark do
  trie = WORDS.each_with_object(Trie.new) { |word, all| all.add(word) }
  known = WORDS.to_set
  corrected = TYPOS.map { |typo| edits(typo).select { known.include?(it) }.min }
  nearest = TYPOS.map { |typo| trie.completions(typo[0, 2]).min_by { distance(typo, it) } }
  corrected.zip(nearest).count { |one, other| one == other }
end
