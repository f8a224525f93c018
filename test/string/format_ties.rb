# A Float that is within a few ulps of a tie rounds to even, unless 15 or more digits are wanted.
p [2.675, 2.665, 5.015, 1.005, 0.125, 0.375].map { |number| format("%.2f", number) }
p format("%.4e %.5g %.5g %.11g", 5.19305, 5.19305, 877.215, 885_670_954_205.0)
p format("%.3e %.3e", 3.785499999999997e-09, 3.785499999999999e-09), format("%.17f %.0f %.0f", 2.675, 0.5, 1.5)
