# This code is the core library, so it cannot lean on the core library: most style cops would replace a loop or
# a comparison with a call to the very method being defined, or to one that programs may redefine.
inherit_from: ../../.rubocop.yml

Style:
  Enabled: false

Style/StringLiterals:
  Enabled: true

Style/StringLiteralsInInterpolation:
  Enabled: true

Style/RedundantReturn:
  Enabled: true

Style/RedundantSelf:
  Enabled: true

# The names of methods and their parameters are Ruby's.
Naming:
  Enabled: false

# `while true`, since `loop` is a method that rescues StopIteration.
Lint/LiteralAsCondition:
  Enabled: false

# An enumerator names the arguments that CRuby's does.
Lint/ToEnumArguments:
  Enabled: false

# `initialize` is public behaviour: programs call it and see its result.
Lint/MissingSuper:
  Enabled: false

Lint/ReturnInVoidContext:
  Enabled: false

Lint/Void:
  Enabled: false
