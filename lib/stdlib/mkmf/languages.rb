# frozen_string_literal: true

# MakeMakefile["C++"] has the same checks, made with the C++ compiler.
module MakeMakefile
  @languages = {}

  def self.[](language) = @languages.fetch(language)

  def self.[]=(language, checks)
    @languages[language] = checks
  end

  self["C"] = self

  self["C++"] = Module.new do
    include MakeMakefile
    extend self

    def conftest_source = CONFTEST_CXX
    def link_command(ldflags, *) = RbConfig.expand(TRY_LINK_CXX.dup, link_config(ldflags, *))

    def cc_command(opt = "")
      command = "$(CXX) #{$INCFLAGS} #{$CPPFLAGS} #{$CXXFLAGS} #{$ARCH_FLAG} #{opt} -c #{CONFTEST_CXX}"
      RbConfig.expand(command, cc_config(opt))
    end
  end
end
