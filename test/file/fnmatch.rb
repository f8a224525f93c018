[
  ["c?t", "cät"], ["c*t", "c/a/t"], ["c*t", "c/a/t", File::FNM_PATHNAME], ["*", ".rc"], ["*", ".rc", File::FNM_DOTMATCH],
  ["[^a-c]x", "dx"], ["[a-c", "a"], ["\\*", "*"], ["\\*", "\\a", File::FNM_NOESCAPE], ["A", "a", File::FNM_CASEFOLD],
  ["{a,b}", "a"], ["{a,b}", "a", File::FNM_EXTGLOB], ["**/*.rb", "a/b/c.rb", File::FNM_PATHNAME],
  ["**/*.rb", "a/.b/c.rb", File::FNM_PATHNAME], ["#{"*a" * 30}b", "a" * 60]
].each { |arguments| p File.fnmatch(*arguments) }
