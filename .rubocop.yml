AllCops:
  TargetRubyVersion: 4.0
  ParserEngine: parser_prism
  NewCops: disable
  SuggestExtensions: false
  Exclude: [build/**/*]

Layout/LineLength:
  Max: 120
  AutoCorrect: false # It breaks lines in the worst places.

Style/StringLiterals:
  EnforcedStyle: double_quotes

Style/StringLiteralsInInterpolation:
  EnforcedStyle: double_quotes

# Length is a matter for review: a numeric kernel or a core class is as long as its subject.
Metrics:
  Enabled: false

# Coordinates and operands are called x, y, a and b.
Naming/MethodParameterName:
  Enabled: false

# `value or raise` reads as control flow.
Style/AndOr:
  EnforcedStyle: conditionals

Style/FormatStringToken:
  Enabled: false

# `x > 0` is an instruction; `x.positive?` is a call.
Style/NumericPredicate:
  Enabled: false

Style/ParallelAssignment:
  Enabled: false

# A file's opening comment describes the class in it.
Style/Documentation:
  Enabled: false
