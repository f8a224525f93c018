# frozen_string_literal: true

# An Array that compiled code has made is not kept remembered by the stack, so its variables need barriers.
# test: flags --jit-call-threshold=5 --jit-wait --gc-verify
# test: long
class Array
  attr_accessor :first_note, :second_note
end

def minor = GC.start(full_mark: false)

def annotate
  list = [1]
  list.first_note = 1
  minor
  minor
  minor
  list.second_note = ["young"]
  $kept = list
  nil
end

notes = Array.new(15) do
  annotate
  minor
  Array.new(100) { ["filler"] }
  $kept.second_note
end
p notes.uniq
