def sum_around_assignment(x) = x + (x = 10) + x
p sum_around_assignment(1)

def index_then_assign(list, i)
  list[i] = (i += 1)
  list[i] += (i += 1)
  [list, i]
end
p index_then_assign([0, 0, 0], 0)

def receiver_then_replace(list)
  original = list
  list[0] = (list = [9])
  [original, list]
end
p receiver_then_replace([1])

def update_with_own_assignment(x)
  x += (x = 5)
  x
end
p update_with_own_assignment(1)

def reads_itself(x, y)
  x = y && x
  y = [y, y]
  [x, y]
end
p reads_itself(1, 2)

def failed_assignment_changes_nothing
  x = 1
  begin
    x = (2 && Integer("no"))
  rescue ArgumentError
    x
  end
end
p failed_assignment_changes_nothing

def subject_is_read_once(x)
  case x
  when (x = 2) then :second
  when 1 then :first
  end
end
p subject_is_read_once(1)

def all(*list, **keywords) = [list, keywords]
list = [1, 2]
p all(*list, list.pop)
list = [1, 2]
p all(*list, last: list.pop)
