# frozen_string_literal: true

# An input is what follows the version in a dump. Whatever loads is then used, since it may be only half made.
class Fuzz::MarshalTarget < Fuzz::Target
  # Short names, so that the fuzzer can change one into another.
  module ::M; end
  ::S = Struct.new(:a, :b)
  ::D = Data.define(:a)
  { A: Array, H: Hash, T: String, R: Regexp, G: Range, W: Time, X: StandardError, O: Object }.each do |name, base|
    Object.const_set(name, Class.new(base))
  end

  class ::U
    def marshal_dump = @value
    def marshal_load(value) = @value = value
  end

  class ::B
    def _dump(_depth) = "b"
    def self._load(bytes) = bytes.empty? ? nil : new
  end

  ERRORS = [StandardError, NotImplementedError, SystemStackError].freeze

  def call(input)
    dump = text("\4\b".b + input, Encoding::BINARY)
    attempt(*ERRORS) { Marshal.load(dump, :itself.to_proc, freeze: true) }
    value = attempt(*ERRORS) { Marshal.load(dump) } or return
    attempt(*ERRORS) { value.inspect }
    attempt(*ERRORS) { value.to_s }
    attempt(*ERRORS) { value.dup.then { [it == value, it.hash == value.hash] } }
    attempt(*ERRORS) { value.full_message } if value.is_a?(Exception)
    attempt(*ERRORS) { Marshal.load(Marshal.dump(value)) }
  end

  def seeds
    shared = +"é"
    [[nil, true, 300, -2**70, 1.5, :a, :a, :é], [shared, shared, "a".encode("UTF-16LE")].tap { it << it }, /(?<a>é)/ix,
     Hash.new(1).update(a: 2), { 1 => 2 }.compare_by_identity, S.new(1, 2), D.new(1), A[1], H[1, 2], T.new("a"),
     R.new("a"), G.new(1, 2), (1...), O.new.extend(M).tap { it.instance_variable_set(:@a, 1) }, U.new, B.new, 3r / 4,
     2 + 3i, Time.at(1r / 3, in: "+09:00"), W.utc(1800), Time.at(2**40), [String, Kernel], Encoding::EUC_JP, Set[1],
     X.new("a").tap { it.set_backtrace(["b"]) }, NameError.new("a", :b), Errno::ENOENT.new, KeyError.new(key: 1)]
      .map { Marshal.dump(it).byteslice(2..) }
  end

  def words
    classes = Object.constants.select { !Object.autoload?(it) && Object.const_get(it).is_a?(Module) }
    variables = %i[E K encoding begin end excl mesg bt bt_locations cause errno name offset zone nano_num nano_den
                   submicro year status signo result @a @hash @numerator @denominator @real @image]
    nested = %i[Process::Status Process::Tms File::Stat Thread::Queue Enumerator::Lazy Encoding::Converter
                Thread::Backtrace Enumerator::Chain Enumerator::Product ObjectSpace::WeakMap IO::Buffer]
    (classes + variables + nested).map { Marshal.dump(it).byteslice(2..) } + ["i\4\xFF\xFF\xFF\x7F", "@\0", ";\0"]
  end
end
