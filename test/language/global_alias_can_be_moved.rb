# Making an alias stand for another global leaves the first one as it was.
$first = 1
$second = 2
alias $either $first
alias $either $second
$either += 10
p $first, $second, $either
