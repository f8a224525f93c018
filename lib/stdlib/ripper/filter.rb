# frozen_string_literal: true

# Programs require the parts of Ripper by these names.
require "ripper"
