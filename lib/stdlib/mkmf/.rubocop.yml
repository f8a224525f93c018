# mkmf's interface is global variables, and checks with names such as have_header.
inherit_from: ../../../.rubocop.yml

Style/GlobalVars:
  Enabled: false

Style/SpecialGlobalVars:
  Enabled: false

Style/PerlBackrefs:
  Enabled: false

Naming/PredicatePrefix:
  Enabled: false
