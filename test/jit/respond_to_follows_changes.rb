# A warm `respond_to?` follows definition, visibility, removal and `respond_to_missing?`.
# test: flags --jit-call-threshold=10
class Subject
end

def asks(object) = object.respond_to?(:probe)

EDITS = {
  200 => "def probe = 1",
  400 => "private :probe",
  600 => "def respond_to_missing?(name, _all) = name == :probe",
  800 => "remove_method :respond_to_missing?",
  1000 => "public :probe",
  1200 => "remove_method :probe"
}.freeze

subject = Subject.new
last = nil
1400.times do |i|
  Subject.class_eval(EDITS.fetch(i, "nil")) if i % 50 == 0
  now = asks(subject)
  p [i, now] unless now == last
  last = now
end
