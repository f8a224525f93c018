require_relative "fixtures/extension"
require_extension "inspector"
require "objspace"

def pair(first, second) = [first, second]
def total(first, second) = pair(first, second)[1]

# Compiled code would leave the pair out.
300.times { total(1, 2) }
p(Inspector.births { total(3, 4) && total(5, 6) })
p(Inspector.births { |is_enabled| is_enabled or raise })

# The two kinds of watcher may end in either order.
ObjectSpace.trace_object_allocations_start
p(Inspector.births { ObjectSpace.trace_object_allocations_stop || pair(7, 8) })
p ObjectSpace.allocation_sourceline(pair(9, 10))
