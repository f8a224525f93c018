# Symbols that a program makes and drops are freed, and those that it keeps, in any way, stay what they were.
holder = Class.new { attr_accessor :item }.new
kept = { "kept key".to_sym => ["kept item".to_sym] }
holder.item = :"kept #{:variable}"
holder.class.define_method(:"kept_#{:method}") { :ran }
holder.instance_variable_set(:"@kept_#{:name}", 1)
mapper = :"up#{:case}".to_proc

GC.start
before = Symbol.all_symbols.size
60_000.times { |i| :"passing #{i}" }
GC.start
p Symbol.all_symbols.size - before < 1000

fresh = Array.new(2000) { |i| :"fresh #{i}" }
p(fresh.each_with_index.all? { |symbol, i| symbol.to_s == "fresh #{i}" })
p kept, kept["kept key".to_sym], holder.item, holder.send("kept_method"), holder.instance_variables, mapper.call("a")

# test: long
