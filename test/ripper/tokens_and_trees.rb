# test: long
require "ripper"

p Ripper.sexp("a.b(1)"), Ripper.sexp("1 +"), Ripper.lex("a = 1").map { it[1] }
p Ripper.slice("def m(a) nil end", "[ident lparen rparen]+")
p Ripper.slice("<<E\ntext\nE", "heredoc_beg nl $(tstring_content*) heredoc_end", 1), Ripper.slice("1", "ident")
p Ripper.dedent_string(text = +"\t  a", 9), text
%w[nothing a-b].each do |pattern|
  Ripper.slice("a", pattern)
rescue Ripper::TokenPattern::CompileError => e
  p e.message
end
