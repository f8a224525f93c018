# frozen_string_literal: true

# The checks that say what they find, and define a HAVE_ macro in $defs when they find it.
module MakeMakefile
  def have_macro(macro, headers = nil, opt = "", &)
    checking_for(checking_message(macro, headers, opt)) { macro_defined?(macro, cpp_include(headers), opt, &) }
  end

  def have_header(header, preheaders = nil, opt = "", &)
    dir_config(header[%r{\A[^/.]+}] || header)
    check_for_macro("HAVE_#{header.tr_cpp}", header) do
      try_header(cpp_include(preheaders) + cpp_include(header), opt, &)
    end
  end

  # The first of `paths` that is needed goes into $INCFLAGS. It defines no macro.
  def find_header(header, *paths)
    source = cpp_include(header)
    checking_for(checking_message(header, paths)) do
      next true if try_header(source)

      flag = paths.flatten.map { "-I#{it}".quote }.find { try_header(source, it) }
      $INCFLAGS += " #{flag}" if flag
      !flag.nil?
    end
  end

  def have_func(function, headers = nil, opt = "", &)
    check_for_macro("HAVE_#{function.sans_arguments.tr_cpp}", checking_message(function.funcall_style, headers, opt)) do
      try_func(function, $libs, headers, opt, &)
    end
  end

  def have_var(name, headers = nil, opt = "", &)
    check_for_macro("HAVE_#{name.tr_cpp}", checking_message(name, headers, opt)) { try_var(name, headers, opt, &) }
  end

  def have_struct_member(type, member, headers = nil, opt = "", &)
    check_for_macro("HAVE_#{type.tr_cpp}_#{member.tr_cpp}", checking_message("#{type}.#{member}", headers)) do
      try_declaration("int conftest_offset = offsetof(#{type}, #{member});", headers, opt, &)
        .tap { $defs << "-DHAVE_ST_#{member.tr_cpp}" if it }
    end
  end

  def have_type(type, headers = nil, opt = "", &)
    checking_for(checking_message(type, headers, opt)) { try_type(type, headers, opt, &) }
  end

  # The first of `headers` that has the type; or nil.
  def find_type(type, opt, *headers, &)
    found = nil
    checking_for(checking_message(type, nil, opt)) { found = headers.find { try_type(type, it, opt || "", &) } }
    found
  end

  # `constant` is a name, or a name and its type.
  def have_const(constant, headers = nil, opt = "", &)
    checking_for(checking_message(Array(constant).compact.join(" "), headers, opt)) do
      try_const(constant, headers, opt, &)
    end
  end

  # Frameworks are macOS's.
  def have_framework(name) = checking_for(Array(name).first) { false }
  def have_typeof? = "__typeof__"

  # Moves the macros of $defs from the command line to a header, which ruby.h then includes.
  def create_header(path = "extconf.h")
    message("creating %s\n", path)
    lines = ["#ifndef #{path.tr_cpp}", "#define #{path.tr_cpp}", *$defs.filter_map { directive_for(it) }, "#endif\n"]
    text = lines.join("\n")
    File.write(path, text) unless File.file?(path) && File.read(path) == text
    $extconf_h = path
  end

  private

  def check_for_macro(macro, subject)
    checking_for(subject) do
      found = yield
      $defs << "-D#{macro}" if found
      found ? true : false
    end
  end

  def directive_for(flag)
    case flag
    when /\A-D([^=]+)=(.*)/m then "#define #{$1} #{$2.shellsplit.first}"
    when /\A-D(.+)/ then "#define #{$1} 1"
    when /\A-U(.+)/ then "#undef #{$1}"
    end
  end
end
