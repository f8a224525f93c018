# Results cross between immediate and large Integers in both directions, and are the same number either way.
MAX = (2**62) - 1
MIN = -(2**62)
p MAX + 1, MIN - 1, -MIN, MIN.abs, MIN / -1, MAX * MAX, MAX.succ, MIN.pred, 1 << 62, -1 << 62, MIN << 1
p (MAX + 1 - 1).equal?(MAX), (-(MAX + 1)).equal?(MIN), ((2**64) - (2**64)).equal?(0), ((2**70) >> 69).equal?(2)
