# frozen_string_literal: true

# Requiring this makes `p` show where each object was made.
require "objspace"

module Kernel
  remove_method :p

  def p(*objects)
    objects.each do |object|
      file = ObjectSpace.allocation_sourcefile(object)
      puts file ? "#{object.inspect} @ #{file}:#{ObjectSpace.allocation_sourceline(object)}" : object.inspect
    end
    objects.size > 1 ? objects : objects.first
  end
  private :p
end

ObjectSpace.trace_object_allocations_start
warn "objspace/trace is enabled"
