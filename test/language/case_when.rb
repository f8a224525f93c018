def kind(value)
  case value
  when 1, 2 then :small
  when -1, :minus then :negative
  when nil then :nothing
  when true, false then :flag
  else :other
  end
end
p [1, 2, 2.0, -1, :minus, nil, false, 3, "1", 2**70].map { kind(it) }

def by_case_equality(value)
  case value
  when Integer, 1.0..2.0 then :number
  when "text", /\Ax(.)/ then [:text, $1]
  when *%i[a b], ->(v) { v == [] } then :listed
  end
end
p [1, 1.5, "text", "xy", :b, [], :c].map { by_case_equality(it) }

p(case when false then 1 when nil, *[nil, 2] then 2 else 3 end)
p(case 1 when 1 then end)
