# frozen_string_literal: true

# Waiting for a program's prompt. With $expect_verbose set, what is read meanwhile is echoed.
# rubocop:disable Style/GlobalVars
$expect_verbose = false

class IO
  # [all that was read, the captures...], or nil if the input ends or is silent for `timeout` seconds first. What a
  # failed call read is searched again by the next.
  def expect(pattern, timeout = 9_999_999)
    raise TypeError, "unsupported pattern class: #{pattern.class}" unless pattern.is_a?(String) || pattern.is_a?(Regexp)

    pattern = Regexp.union(pattern)
    unmatched = (@unmatched_input ||= [])
    text = +""
    result = nil
    while !result && (character = unmatched.shift || (getc if wait_readable(timeout)))
      text << character
      $stdout.print(character) || $stdout.flush if $expect_verbose
      result = pattern.match(text) { [text, *it.captures] }
    end
    unmatched.concat(text.chars) unless result
    return result unless block_given?

    yield result
    nil
  end
end
# rubocop:enable Style/GlobalVars
