from_it = proc { it && binding }.call(:first)
from_numbers = proc { _2 && binding }.call(:first, :second)
named = proc { |(_a, _b)| binding }.call([1, 2])
[from_it, from_numbers, named].each do |scope|
  p(scope.implicit_parameters.to_h { |name| [name, scope.implicit_parameter_get(name)] })
  p scope.implicit_parameter_defined?(:it), scope.implicit_parameter_defined?(:_2)
end
p proc { it }.parameters, from_it.local_variables.first
