# The benchmarks must also run on whatever CRuby they are compared with.
inherit_from: ../tools/.rubocop.yml
