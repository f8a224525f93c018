# `return` in `class << object` leaves the method around it.
def leave(object)
  value =
    class << object
      begin
        return :early, 1 if method_defined?(:upcase)
      ensure
        puts "inner"
      end
      [:late, true]
    end
  [:after, value]
ensure
  puts "outer"
end
p leave(+""), leave([])

def nested
  [1].each do
    class << Object.new
      class << self
        return
      end
    end
  end
  :missed
end
p nested
