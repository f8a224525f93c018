# frozen_string_literal: true

# The latest group of the name comes first, the choice is not made again, and later groups are not among them.
p(%w[abab abaa abac].map { it[/(?<n>a)(?<n>b)a\k<n>/] })
p(%w[aababc aabab aababbc].map { it[/(?<n>a)(?<n>ab)\k<n>bc/] })
p(%w[aAb aBb].map { it[/(?<n>a)\k<n>(?<n>b)/i] })
p(%w[ax bx ay by].map { it[/(?:(?<n>a)|(?<n>b))(?(<n>)x|y)/] })
