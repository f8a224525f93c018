# frozen_string_literal: true

# Finding the values of constants, and the sizes and kinds of types.
module MakeMakefile
  STRING_OR_FAILED_FORMAT = Object.new.tap do |format|
    def format.%(value) = value.nil? ? "failed" : value.to_s
  end

  # In the order in which convertible_int prefers them, with their parts of NUM2INT and of printf's formats.
  INTEGER_TYPES = {
    "int" => %w[INT PRI_INT_PREFIX], "short" => %w[SHORT PRI_SHORT_PREFIX],
    "long" => %w[LONG PRI_LONG_PREFIX], "long long" => %w[LL PRI_LL_PREFIX]
  }.freeze
  UNIVERSAL_INTS = INTEGER_TYPES.keys.freeze
  private_constant :INTEGER_TYPES

  # The value of an integer constant expression; or nil. The program spells it out and is read rather than run, since a
  # cross compiler's cannot be.
  def try_constant(expression, headers = nil, opt = "", &)
    digits = 63.downto(0).map { "'0' + ((unsigned long long)CONFTEST_VALUE >> #{it} & 1)" }
    source = <<~C
      #{cpp_include(headers)}
      /*top*/
      #define CONFTEST_VALUE (#{expression.to_s.tr("\n", " ")})
      static const char conftest_text[] = {'<', '=', CONFTEST_VALUE < 0 ? '-' : '+', #{digits.join(", ")}, '>', 0};
      int main(void) { return puts(conftest_text) < 0; }
    C
    tidying_conftest { constant_spelt_in(File.binread(CONFTEST)) if try_link0(source, opt, &) }
  end

  # `type` may name a member, as in "struct stat.st_size".
  def check_sizeof(type, headers = nil, opt = "", &)
    checking_for(checking_message("size of #{type}", headers), STRING_OR_FAILED_FORMAT) do
      try_constant("sizeof(#{type_in_c(type)})", headers, opt, &).tap { $defs << "-DSIZEOF_#{type.tr_cpp}=#{it}" if it }
    end
  end

  # -1 if it is signed, 1 if it is unsigned, and nil if it is no integer type.
  def try_signedness(type, member, headers = nil, opt = nil)
    type = type_in_c([type, *member].join("."))
    { 1 => -1, 0 => 1 }[try_constant("(#{type})-1 % 2 < 0", headers, opt || "")]
  end

  def check_signedness(type, headers = nil, opt = nil)
    sign = nil
    checking_for("signedness of #{type}", STRING_OR_FAILED_FORMAT) do
      sign = try_signedness(type, nil, headers, opt)
      $defs << format("-DSIGNEDNESS_OF_%<name>s=%<sign>+d", name: type.tr_cpp, sign:) if sign
      { -1 => "signed", 1 => "unsigned" }[sign]
    end
    sign
  end

  # The plain integer type that `type` is. Defines macros to convert it, such as NUM2FOOT and FOOT2NUM for foo_t.
  def convertible_int(type, headers = nil, opt = nil, &)
    checking_for("convertible type of #{type}", STRING_OR_FAILED_FORMAT) do
      plain = plain_integer_type(type_in_c(type), headers, opt || "", &)
      define_conversions(type, plain) if plain && plain != type
      plain
    end
  end

  def scalar_ptr_type?(type, member = nil, headers = nil, &) = try_arithmetic("*value", type, member, headers, &)
  def scalar_type?(type, member = nil, headers = nil, &) = try_arithmetic("value", type, member, headers, &)

  private

  def constant_spelt_in(program)
    sign, digits = program.match(/<=([-+])([01]{64})>/).captures
    digits.to_i(2) - (sign == "-" ? 1 << 64 : 0)
  end

  def try_arithmetic(operand, type, member, headers, &)
    parameter = "#{type_in_c([type, *member].join("."))} value"
    try_declaration("int conftest(#{parameter}) { return (int)(1 - #{operand}); }", headers, "", &)
  end

  def type_in_c(name)
    type, member = name.split(".", 2)
    member ? "__typeof__(((#{type} *)0)->#{member})" : type
  end

  def plain_integer_type(type, headers, opt, &)
    candidates = UNIVERSAL_INTS.flat_map { [it, "unsigned #{it}"] }
    cases = candidates.each_with_index.map { |candidate, index| "#{candidate}: #{index}" }
    index = try_constant("_Generic((#{type})0, #{cases.join(", ")})", headers, opt, &)
    candidates[index] if index
  end

  def define_conversions(type, plain)
    stem, prefix = INTEGER_TYPES.fetch(plain.delete_prefix("unsigned "))
    converted = plain.start_with?("unsigned") ? "U#{stem}" : stem
    name = type.sub(/_(?=t\z)/, "").tr_cpp
    $defs.push("-DSIZEOF_#{type.tr_cpp}=SIZEOF_#{plain.delete_prefix("unsigned ").tr_cpp}",
               "-DTYPEOF_#{type.tr_cpp}=#{plain.quote}", "-DPRI_#{name}_PREFIX=#{prefix}",
               "-D#{name}2NUM=#{converted}2NUM", "-DNUM2#{name}=NUM2#{converted}")
  end
end
