# frozen_string_literal: true

require "core_cases"

class Account
  attr_reader :balance

  def initialize(balance) = @balance = balance
  def plus(amount, fee: 0) = @balance + amount - fee
end

class Ghost
  def method_missing(_name, value) = value
  def respond_to_missing?(*) = true
end

CoreCases.run("Object", <<~'CASES') do |size|
  numbers.map { |n| Account.new(n) }
  accounts.map(&:dup)
  accounts.sum { |a| a.plus(1, fee: 2) }
  accounts.sum { |a| a.send(:plus, 1) }
  accounts.sum { |a| a.public_send(:balance) }
  accounts.sum { |a| a.instance_variable_get(:@balance) }
  accounts.sum { |a| a.tap(&:balance).then(&:balance) }
  accounts.sum { |a| a.instance_eval { @balance } }
  numbers.sum { |n| ghost.anything(n) }
  mixed.count { |x| x.is_a?(Numeric) }
  mixed.count { |x| x.respond_to?(:each) }
  mixed.count { |x| x.frozen? || x.nil? }
  mixed.sum { |x| case x when String then 1 when Array then 2 else 3 end }
  mixed.map { |x| x.class.name }
  mixed.map { |x| Array(x) }
  numerals.sum { |s| Integer(s) }
  r = Random.new(1); numbers.sum { |n| r.rand(n) }
  numerals.count { |s| Integer("x#{s}", exception: false) || Float(s, exception: false) }
  r = Random.new(1); numbers.sum { numbers.sample(random: r) + r.rand(1..6) }
CASES
  list = integers(size)
  { numbers: list, accounts: list.map { |n| Account.new(n) }, numerals: list.map(&:to_s), ghost: Ghost.new,
    mixed: list.map { |n| [n, n.to_s, [n], nil, :a, 1.5][n % 6] } }
end
