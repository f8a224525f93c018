# The parameters, then the block, then the parts of destructured parameters, then the rest.
def everything(first, (a, *b), optional = (inside = 1), *rest, (c, (d, e)), key: 1, needed:, **others, &block)
  body = 1
  local_variables
end
p everything(1, 2, 3, 4, needed: 1)
p proc { |(a, _), (b, _), &block; own| binding.local_variables }.call
