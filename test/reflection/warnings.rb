# Warnings go through Warning.warn, unless $VERBOSE or their category silences them.
def Warning.warn(message, category: nil) = p([message.sub(/\A\S+:(?=\d)/, ""), category])

warn "one", ["two", "three\n"]
warn "placed", uplevel: 0
warn "old", category: :deprecated
Warning[:deprecated] = true
warn "old", category: :deprecated
$VERBOSE = nil
warn "silent"
