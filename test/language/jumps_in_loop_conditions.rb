# In a loop's condition, `redo` runs the body and `next` tests again.
log = []
n = 0
log << n while (n += 1; redo if n == 1; next if n == 2; n > 2 && n < 5)
p log

log = []
n = 0
begin
  log << n
end while (n += 1; redo if n == 1; next if n == 2; n < 5)
p log

log = []
n = 0
begin
  n += 1
  next if n == 2
  redo if n == 3
  log << n
end until (begin; redo if n == 4; ensure; log << :tested; end; n > 4)
p log
