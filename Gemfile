# frozen_string_literal: true

# The linters that tools/lint runs. Building and testing need none of these.
source Gem.sources.first.uri.to_s

gem "rbs", "~> 3.6"
gem "rubocop", "~> 1.92.2"
