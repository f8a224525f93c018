# These need Ruby 3.4.
inherit_from: ../../.rubocop.yml
