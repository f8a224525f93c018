# clone keeps singleton methods and frozenness; dup keeps neither; neither keeps the id.
class Note
  attr_reader :words

  def initialize = @words = %w[a b]
  def initialize_copy(source) = @words = source.words.dup
end

note = Note.new
def note.loud = true
id = note.object_id
note.freeze
[note.dup, note.clone, note.clone(freeze: false)].each do |copy|
  p [copy.frozen?, copy.respond_to?(:loud), copy.words, copy.words.equal?(note.words), copy.object_id == id]
end
p 1.dup, :a.clone, nil.dup, (1..2).dup.frozen?, (1..2).clone.frozen?
puts((1.clone(freeze: false) rescue $!.message))

original = Class.new(Note) do
  include Comparable
  const_set(:LIMIT, 3)
  def self.make = new
  def words = super + ["c"]
end
copy = original.dup
original.remove_method(:words)
p copy.make.words, original.make.words, copy::LIMIT, copy.include?(Comparable), copy.superclass
