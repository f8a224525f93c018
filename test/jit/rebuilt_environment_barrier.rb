# An environment that was rebuilt during a call, and has grown old since, still keeps what is stored in it.
# test: flags --jit-call-threshold=10 --jit-verify --gc-verify
# test: long
require_relative "fixtures/warm"

def ignore(_code) = nil

def store_after(name)
  kept = nil
  1.times { send(name, "2.times { GC.start }") }
  kept = ["young" * 2]
  GC.start(full_mark: false) if name == :eval
  kept
end

warm :store_after, :ignore
p store_after(:eval)
