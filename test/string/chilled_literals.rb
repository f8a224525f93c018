# The first change to a literal, or to a Symbol's text, warns if deprecation warnings are on.
def Warning.warn(message, category:) = puts("#{category}: #{message[/warning: [^(\n]*/].strip}")
def literal = "text"

literal << "quietly"
Warning[:deprecated] = true
text = literal
p text.frozen?, (+text).equal?(text)
text << "a" << "b"
p text, (+text).equal?(text)
[literal.dup, +literal, "#{literal}!", eval("# frozen_string_literal: false\n'text'", binding, __FILE__)].each(&:upcase!)
literal.clone.clear
:name.to_s.chop!
p Array.new(3000) { literal }.count { |copy| (+copy).equal?(copy) }
