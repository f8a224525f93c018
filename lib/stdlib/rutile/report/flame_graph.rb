# frozen_string_literal: true

require_relative "recording"

module RutileReport
  # The samples as a tree of calls. A function is one box whichever tier ran it, and the box knows each tier's part.
  class FlameGraph
    TIERS = %i[compiled inlined interpreted c collector jit].freeze
    ACTIVITIES = {
      "collector" => "(collector)", "allocator" => "(allocator)", "compiler" => "(JIT compiler)",
      "sampler" => "(sampler)"
    }.freeze
    SMALLEST_SHARE = 0.0002

    Box = Struct.new(:function, :children, :times) do
      def total = times.sum
    end

    def initialize(samples)
      @root = Box.new(Function.new("all"), {}, [0] * TIERS.size)
      @natives = Hash.new { |all, name| all[name] = Function.new(name) }
      samples.group_by { [it.stack, it.activity, it.symbol] }.each_value { add(it.first, it.sum(&:microseconds)) }
    end

    # Each box after its parent: [the parent's index, function, times].
    def rows
      smallest = @root.total * SMALLEST_SHARE
      pending = [[@root, -1]]
      rows = []
      while (box, parent = pending.pop)
        pending.concat(box.children.values.select { it.total >= smallest }.sort_by(&:total).map { [it, rows.size] })
        rows << [parent, box.function, box.times]
      end
      rows
    end

    private

    def child(box, function) = box.children[function] ||= Box.new(function, {}, [0] * TIERS.size)

    def add(sample, microseconds)
      frames = []
      sample.stack.find { frames.unshift([it.function, it.tier.to_s.to_sym]) && false }
      @root.times[TIERS.index(sample.tier)] += microseconds
      (frames + leaves(sample)).inject(@root) do |box, (function, tier)|
        child(box, function).tap { it.times[TIERS.index(tier) || 0] += microseconds }
      end
    end

    # The interpreter's own loop says no more than the frame does.
    def leaves(sample)
      names = [ACTIVITIES[sample.activity], (sample.symbol unless sample.symbol == "interpret")]
      names.compact.map { [@natives[it], sample.tier] }
    end
  end
end
