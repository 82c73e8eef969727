overflow = this number is too large: arithmetic holds 128 bits (38 digits)
division-by-zero = division by zero
guard-with-if = rule this case out with an `if`
uneven-division = { $a } / { $b } does not come out even
uneven-division-help = write `floor({ $text })` to round down, as `//` does, or `ceil({ $text })` to round up
uneven-move-help = `//` rounds down: write `{ $down }`; or write `-> ceil({ $name }{ $exact })` to round up, or `{ $exact } if { $name }{ $remainder } = 0`
uneven-update-help = write `{ $name } = { $name }{ $down }` to round down, `{ $name } = ceil({ $name }{ $exact })` to round up, or `{ $name } = { $name }{ $exact } if { $name }{ $remainder } = 0`
uneven-root = this root is not a whole number, and a whole number is needed here
uneven-root-help = put it inside `floor(...)` or `ceil(...)`; in a comparison it is exact as it stands
negative-power = the exponent is negative, so the power is not a whole number
negative-argument = this needs a number that is not negative, and got { $value }
too-large-to-factor = this number is too large: `isprime` and `divisors` work below 2^64
empty-set = this set is empty, so it has no least or greatest member
bad-step = the step must be positive, and it is { $step }
needs-one-heap = `heap` here means the only heap, but the position has { $count }
needs-one-heap-help = use `total`, `largest` or `smallest`, or name the heaps: `heaps: a, b`
needs-two-heaps = `other` needs exactly two heaps, but the position has { $count }
needs-two-heaps-help = `total - heap` is the sum of all the other heaps
too-many-calls = working out this one value takes more than { $limit } function calls, which is the limit
no-value = this has no value here
value-too-large = this move makes a number too large to hold (64 bits), and the result depends on it
value-too-large-help = bound the game with `numbers: 0..N` or an ending such as `win: heap >= N`
no-grundy-partisan = there is no Sprague-Grundy value: the players do not have the same moves
no-grundy-not-normal = there is no Sprague-Grundy value: the player who moves last does not always win
no-grundy-endless = there is no Sprague-Grundy value: play can go on for ever, as a position can come back
no-start = the rules have no `start` line
no-start-help = add one, such as `start: 3, 4, 5`
too-many-starts = there are more than { $limit } starts, which is the limit
close-the-range = the open range would be searched to { $reach }; give it an upper end
too-many-heaps = this start has more than { $limit } heaps, which is the limit
start-heap-count = a start has { $count } { $count ->
        [one] heap
       *[other] heaps
    }, but `heaps` names { $named }
start-too-large = a start holds { $value }, which is too large: heaps and memory hold 64 bits
start-outside-numbers = a start has a heap of { $value }, which is outside `numbers`
start-below-zero-help = heaps are 0 or more unless the rules say `numbers: ..`
positions-lack-parameter = the rules read `{ $name }`, a `for` variable of `start`, and given positions have none
positions-lack-parameter-help = make it a constant (`let { $name } = ...`), or use `heap` in a first value of `memory`
game-error = { $text }
game-changes-length = in a game that forbids revisits, all positions must have the same number of cells
game-not-impartial = the game says that it is impartial, but one of its endings names a player
game-components-with-ending = a game that has components cannot have endings
