# frozen_string_literal: true

require_relative "program"

module JitCases
  # A program whose statements come from tables of templates. A hole such as `<int>` is filled by the method `int`,
  # whose result may have holes of its own.
  class Templated < Program
    private

    def fill(template) = template.gsub(/<([a-z_]+)>/) { fill(send(Regexp.last_match(1)).to_s) }
    def write(templates) = line(fill(pick(templates)))

    def int = chance(0.7) ? variable(:i) : pick(SMALL)
    def int_name = variable(:i)
    def real = leaf(:f)
    def salt = @random.rand(1000)
    def round = @random.rand(8...ROUNDS)
    def jump = pick(@jumps).sub("VALUE", "<int>")

    def condition(_depth = 1)
      fill(pick(["(<int_name>).odd?", "(<int_name> > <int>)", "($round & #{pick([1, 2, 3])} == 0)", "(i0 < 4)",
                 "($round > <round>)"]))
    end

    def argument(kind, _depth) = variable(kind)

    def plain_statement
      return line("#{variable(:i)} = fit(#{call(1) || int})") if chance(0.3)

      write(["<jump> if <condition>", "<jump> if <condition>", "MEDDLER.call(<round>)"])
    end
  end
end
