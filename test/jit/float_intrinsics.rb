# Float's and Math's methods that have IR of their own, at their edges.
# test: flags --jit-call-threshold=10 --jit-verify
# test: long
require_relative "fixtures/warm"

probe "[-a, a.abs, a.to_f]", [1.5], [0.0], [-0.0], [Float::NAN], [-1e300]
probe "[a.to_i, a.floor]", [1.5], [-1.5], [-2.0], [-0.0], [-1e-300], [2.0**61], [2.0**62], [-(2.0**62)], [Float::NAN]
probe "Math.sqrt(a)", [4.0], [-0.0], [-1.0], [Float::NAN], [9], [nil]
probe "Math.sqrt(a + 1)", [3], [-2], [MAX]
probe "[Math.sin(a), Math.cos(a), Math.exp(a)]", [0.5], [0], [-0.0], [Float::INFINITY], ["1"]
probe "[a.round, a.ceil]", [1.25], [0.5], [-2.5], [0.49999999999999994], [(2.0**52) + 1], [-0.25], [2.0**62], [Float::NAN]
probe "a.nan?", [1.5], [Float::NAN], [Float::INFINITY]
