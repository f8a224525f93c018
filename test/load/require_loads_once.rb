require_relative "../io/fixtures/scratch"

Dir.mkdir("lib")
File.write("lib/first.rb", "puts 'first'; p require_relative('second'), File.basename(__dir__)")
File.write("lib/second.rb", "puts 'second'; p require('first')")
File.symlink("lib/first.rb", "linked.rb")
$LOAD_PATH.unshift("lib")
p require("first"), require("first.rb"), require("./lib/../lib/second"), require("./linked")
p $LOADED_FEATURES.last(2).map { File.basename(it) }

$LOADED_FEATURES.reject! { it.end_with?("second.rb") }
p require("second")
