# frozen_string_literal: true

# RubyGems loads this file to learn what is particular to the engine. Rutile has CRuby's name, and so its gem folders,
# but cannot load its binaries.
require_relative "../../rutile/rubygems/source_gems"
require_relative "../../rutile/rubygems/shared_folders"
