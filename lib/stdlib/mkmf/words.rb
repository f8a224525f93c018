# frozen_string_literal: true

# The methods for C names and command lines that extconf.rb files expect of every String.
class String
  def quote = match?(/\s/) ? "\"#{self}\"" : dup
  def unspace = gsub(/\s/) { |space| "\\#{space}" }

  # As part of a macro's name: "sys/types.h" gives "SYS_TYPES_H", and "void *" gives "VOID_P".
  def tr_cpp = strip.upcase.tr_s("^A-Z0-9_*", "_").tr_s("*", "P")

  def funcall_style = end_with?(")") ? dup : "#{self}()"
  def sans_arguments = self[/\A[^()]+/]
end

# Likewise.
class Array
  def quote = map(&:quote)
end
