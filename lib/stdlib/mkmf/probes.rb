# frozen_string_literal: true

# Trying small programs. Each begins with ruby.h, and a block may rewrite it first.
module MakeMakefile
  # A `main` that mentions these functions, so that the linker must keep them.
  def MAIN_DOES_NOTHING(*functions) # rubocop:disable Naming/MethodName
    uses = functions.map { "{ void *volatile address = (void *)&#{it}; argc += !address; }" }
    "int main(int argc, char **argv) { #{uses.join} return !!argv[argc]; }"
  end

  def cpp_include(headers)
    Array(headers).map { it.is_a?(String) ? "#include <#{it}>\n" : it.to_s }.join
  end

  def create_tmpsrc(source)
    source = "#{COMMON_HEADERS}\n#{source}\n"
    source = yield(source) if block_given?
    File.write(conftest_source, source)
    source
  end

  def have_devel? = !find_executable0(RbConfig::CONFIG["CC"].shellsplit.first).nil?

  def try_do(source, command, **, &)
    raise "#{RbConfig::CONFIG["CC"]} was not found. Install a C compiler first." unless have_devel?

    source = create_tmpsrc(source, &)
    xsystem(command, **)
  ensure
    log_src(source)
  end

  def try_compile(source, opt = "", werror: nil, **, &)
    opt = werror_flag(opt) if werror
    tidying_conftest { try_do(source, cc_command(opt), werror:, **, &) && File.file?("#{CONFTEST}.#{$OBJEXT}") }
  end
  alias try_header try_compile

  def try_cpp(source, opt = "", **, &)
    tidying_conftest { try_do(source, cpp_command(CPPOUTFILE, opt), **, &) && File.file?("#{CONFTEST}.i") }
  end

  # The name of the program, which is left in place; or nil.
  def try_link0(source, opt = "", ldflags: "", **, &)
    CONFTEST if try_do(source, link_command(ldflags, opt), **, &) && File.executable?(CONFTEST)
  end

  def try_link(source, opt = "", **, &) = tidying_conftest { !try_link0(source, opt, **, &).nil? }
  def try_run(source, opt = "", &) = tidying_conftest { try_link0(source, opt, &) && xsystem("./#{CONFTEST}") }

  def egrep_cpp(pattern, source, opt = "", &)
    tidying_conftest do
      log_src(create_tmpsrc(source, &))
      xpopen(cpp_command("", opt), &:read).scrub.each_line.any?(pattern.is_a?(Regexp) ? pattern : Regexp.new(pattern))
    end
  end

  def macro_defined?(macro, source, opt = "", &)
    try_compile("#{source}\n#ifndef #{macro}\n#error not defined\n#endif", opt, &)
  end

  def try_static_assert(expression, headers = nil, opt = "", &)
    try_declaration("int conftest_assertion[(#{expression}) ? 1 : -1];", headers, opt, &)
  end

  def try_type(type, headers = nil, opt = "", &)
    try_declaration("typedef #{type} conftest_type;\nint conftest_size = sizeof(conftest_type);", headers, opt, &)
      .tap { $defs << "-DHAVE_TYPE_#{type.tr_cpp}" if it }
  end

  def try_const(constant, headers = nil, opt = "", &)
    name, type = constant
    declaration = type ? "#{type} conftest_value = #{name};" : "int conftest_value = (int)#{name};"
    try_declaration(declaration, headers, opt, &).tap { $defs << "-DHAVE_CONST_#{name.tr_cpp}" if it }
  end

  def try_var(name, headers = nil, opt = "", &)
    try_declaration("const volatile void *conftest(void) { return &(&#{name})[0]; }", headers, opt, &)
  end

  # `function` is a name, or a call with its arguments. A name need not be declared by the headers.
  def try_func(function, libraries, headers = nil, opt = "", &)
    opt = "#{opt.respond_to?(:to_str) ? opt : Array(opt).join(" ")} #{libraries}"
    function_uses(function).any? { try_link("#{cpp_include(headers)}\n/*top*/\n#{it}\n#{MAIN_DOES_NOTHING}", opt, &) }
  end

  private

  def tidying_conftest
    yield
  ensure
    FileUtils.rm_f(Dir.glob("#{CONFTEST}{,.*}"))
  end

  # An extconf.rb's block may put its own declarations at /*top*/.
  def try_declaration(declaration, headers, opt, &)
    try_compile("#{cpp_include(headers)}\n/*top*/\n#{declaration}", opt, &)
  end

  # In a call, "" stands for a buffer that the function may write to.
  def function_uses(function)
    return [probe_function("static char text[1024]; #{function.gsub('""', "text")};")] if function.end_with?(")")

    address = probe_function("void (*volatile address)(void) = (void (*)(void))#{function}; (void)address;")
    return [address] unless function.match?(/\A\w+\z/)

    [address, "extern void #{function}();\n#{probe_function("#{function}();")}"]
  end

  def probe_function(body) = "__attribute__((used)) int conftest(void) { #{body} return 0; }"
end
