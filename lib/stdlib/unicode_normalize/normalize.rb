# frozen_string_literal: true

# Libraries require this so that String#unicode_normalize need not load anything later.
require "rutile/unicode_normalize"
