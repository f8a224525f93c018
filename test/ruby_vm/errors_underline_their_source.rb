# test: long
def two(first, second) = [first, second]

list = [1]
[-> { list.first.nope.size }, -> { list.first + nil + 2 }, -> { list[1] += 1 }, -> { File::Absent::Inner },
 -> { two(1) }].each do |failing|
  failing.call
rescue StandardError => e
  puts e.detailed_message(highlight: false, did_you_mean: false).lines.last(2)
end
