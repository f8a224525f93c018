def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

Money = Data.define(:amount, :unit)
Defaulted = Data.define(:amount, :unit) do
  def initialize(amount:, unit: "EUR") = super(amount: amount.to_f, unit:)
end
money = Money.new(3, "EUR")
p money, money.frozen?, money.dup.frozen?, money.with(amount: 4), money.to_h, money == Money.new(unit: "EUR", amount: 3)
p Defaulted.new(2), Defaulted.new(2).with(amount: 5), Data.define.new, (money in { amount: 3 }), money.respond_to?(:amount=)
attempt { Money.new(1) }
attempt { Money.new }
attempt { Money.new(1, 2, 3) }
attempt { Money.new(amount: 1, unit: 2, rate: 3) }
attempt { money.with(1) }
attempt { Data.define(:a=) }
attempt { Data.new }
