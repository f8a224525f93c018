class Segment < Struct.new(:from, :to)
  def initialize(from, to = from + 1)
    super
    @note = "kept"
  end

  def to = super * 10
end
segment = Segment.new(1)
p segment, segment.to, segment.instance_variables, Segment.members
p((segment in [1, 2]), (segment in { from: 1, to: 2 }), (segment in { width: _ }))
