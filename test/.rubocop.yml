# A test of a language must use its odd corners on purpose, so only layout and faults that no test wants are checked.
inherit_from: ../.rubocop.yml

AllCops:
  Exclude: ["**/fixtures/**/*"]

Style:
  Enabled: false

Naming:
  Enabled: false

Security:
  Enabled: false

Lint:
  Enabled: false

Lint/Debugger:
  Enabled: true

Lint/DuplicateMagicComment:
  Enabled: true

Lint/EmptyFile:
  Enabled: true

# A test is often a table of one-line cases, and its expected output may name line numbers.
Layout/EmptyLineBetweenDefs:
  Enabled: false

Layout/EmptyLineAfterGuardClause:
  Enabled: false

Layout/EmptyLineAfterMagicComment:
  Enabled: false

Layout/EmptyLinesAroundAccessModifier:
  Enabled: false

Layout/EmptyLinesAroundAttributeAccessor:
  Enabled: false

Layout/LineLength:
  Enabled: false
