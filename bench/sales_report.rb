# frozen_string_literal: true

# Enumerable, keywords and pattern matching: the kind of report that a business application makes.

require_relative "harness/harness"

REGIONS = %i[north south east west].freeze
Item = Struct.new(:product, :quantity, :cents, keyword_init: true)

def order(number)
  items = Array.new(1 + (number % 4)) do |line|
    Item.new(product: "product-#{(number * (line + 3)) % 97}", quantity: 1 + ((number + line) % 12),
             cents: 199 + (number % 50 * 25))
  end
  { id: number, region: REGIONS[number % 7 % 4], status: (number % 11).zero? ? :refunded : :paid, items: items }
end

def price(item, discount: 0) = item.quantity * item.cents * (100 - discount) / 100

def total(order)
  case order
  in { status: :refunded } then 0
  in { items: [item] } then price(item)
  in { items: } then items.sum { |item| price(item, discount: item.quantity >= 10 ? 15 : 5) }
  end
end

def summary(orders)
  totals = orders.map { |order| total(order) }.reject(&:zero?)
  products = orders.flat_map { |order| order[:items].map(&:product) }
  favourite, = products.tally.max_by { |product, count| [count, product] }
  format("%d orders, %.2f on average, at most %d, mostly %s", totals.size, totals.sum / 100.0 / totals.size,
         totals.max, favourite)
end

run_benchmark do
  orders = Array.new(25_000) { |number| order(number) }
  orders.group_by { |order| order[:region] }.transform_values { |group| summary(group) }
end
