# frozen_string_literal: true

require_relative "templated"

module JitCases
  # Programs whose variables are reached from elsewhere: through bindings, from closures that outlive their method, and
  # from fibers, enumerators and threads, some of which stay parked from one round to the next.
  class Scopes < Templated
    REACHES = ["eval('<int_name> += 1')", "$log << eval('[<int_name>, f0, __method__]')", "$scope = binding",
               "$scope = proc {}.binding", "$log << $scope&.eval('[i0 ^= 1, f0]')", "$log << peek(:<int_name>) {}",
               "poke(:<int_name>, <int>) {}", "poke(:f0, <int>) {}", "$log << send(:binding).local_variables.size",
               "$log << caller_locations(0, 2).map(&:lineno)", "$log << $!.class", "$log << block_given?",
               "$log << $~&.to_a", "TEXT.b =~ /b/", "$log << o0.instance_eval { @i1 + <int> }"].freeze
    SWITCHES = ["$log << pause(<int>)", "<int_name> = pause(<int>)", "$log << run_kept(<int>)",
                "$log << wake(:resume, 1)", "$log << wake(:resume, <int>)",
                "$log << wake(:raise, Oops) if <condition>",
                "$log << wake(:kill) if <condition>", "throw :inner, <int> if <condition> && $round > <round>",
                "raise StopIteration if <condition> && $round > <round>"].freeze
    # What opens a body, and the jumps that may leave it.
    OPENINGS = [["keep do |ITEM|", ["next VALUE", "break", "return VALUE"]], ["park do |ITEM|", ["next VALUE"]],
                ["park do |ITEM|", ["next VALUE"]], ["to_the_end do |ITEM|", ["next VALUE", "return VALUE"]],
                ["stepwise do |ITEM|", ["next VALUE"]], ["in_thread do |ITEM|", ["next VALUE"]],
                ["catching do |ITEM|", ["next VALUE", "break", "throw :inner, VALUE"]],
                ["looping do |ITEM|", ["next VALUE", "break", "return VALUE", "raise StopIteration"]],
                ["as_method do |ITEM|", ["next VALUE", "break VALUE", "return VALUE"]],
                ["o0.instance_exec(2) do |ITEM|", ["next VALUE", "break", "return VALUE"]],
                ["(1..).lazy.map { _1 * 2 }.take(2).each do |ITEM|", %w[next break]]].freeze

    def fixtures = %w[scopes]

    private

    def definition_count = @random.rand(2..4)

    def body
      @random.rand(3).times { line("#{declare(:i)} = i0 ^ #{salt}") }
      statements(pick([1, 2, 2, 3]), @random.rand(2..4))
      line("$log << [#{@variables.values_at(:i, :f).flatten.join(", ")}]")
      line(variable(:i))
    end

    def expression(_kind, _depth = 2) = fill("(<int> #{pick(%w[+ - ^])} <int>)")

    def statement(depth)
      return super unless depth.positive? && chance(0.3)

      opening, jumps = pick(OPENINGS)
      item = fresh("i")
      nested(opening.sub("ITEM", item), 2, jumps, []) { block_body(depth - 1, item) }
      line("end")
    end

    def simple_statement
      case @random.rand(12)
      when 0..3 then write(["<int_name> = fit(<int> + <int>)", "<int_name> += 1", "f0 += 0.25", "$log << <int_name>"])
      when 4..6 then line(fill(pick(REACHES) + pick(["", " if $round > <round>", " if $round == <round>"])))
      when 7..10 then write(SWITCHES)
      else plain_statement
      end
    end
  end
end
