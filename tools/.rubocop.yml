# The tools run on whatever Ruby the build machine has.
inherit_from: ../.rubocop.yml

AllCops:
  TargetRubyVersion: 3.0
  ParserEngine: default
