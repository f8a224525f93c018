# frozen_string_literal: true

# A site remembers the names that `send` has been given, and more shapes than it has arms for.
class Account
  attr_accessor :balance

  def initialize(extras)
    extras.times { instance_variable_set(:"@extra#{it}", it) }
    @balance = extras
  end

  def doubled = @balance * 2
  def deposit(amount) = @balance += amount
  def method_missing(name, *) = name # rubocop:disable Style/MissingRespondToMissing

  private

  def secret = :secret
end

account = Account.new(1)
p Array.new(900) { account.__send__(it < 895 ? %i[balance doubled][it % 2] : [:secret, "balance", :lost, :class, :nil?][it - 895]) }.last(7)
p(Array.new(900) do |n|
  Account.define_method(:doubled) { :redefined } if n == 899
  account.__send__(%i[balance doubled][n % 2])
end.last(3))

accounts = Array.new(9) { Account.new(it) }
p Array.new(200) { accounts.sum { |one| one.deposit(1) } }.last
accounts[3].balance = 0.5
accounts[4].freeze
p(accounts.map do |one|
  one.deposit(1)
rescue FrozenError
  :frozen
end)
