## Rules that are probably not what was meant

label-warning = warning
warning-at = { $place }: { $what }; { $help }
warning-fix = { $fix }; if the line is right, put `# intended` at its end
warning-read-as-title = this line looks like a rule, but is read as the title and has no effect
misere = these words are not a rule: as the rules stand, the player who moves last wins
misere-help = write `stuck: wins` on a line of its own to make the last move lose; put `#` before a title or a note
misere-ending-help = write `lose` in place of `win` to make the last move lose; put `#` before a title or a note
warning-start-name = `{ $name }` is the heap's size at the start, and stays the same as the game goes on
warning-start-name-fix = for its present size, write `{ $heap }`
warning-name-the-heaps = for the present sizes, add the line `heaps: { $names }`
warning-start-name-in-let = for its present size, give the `let` an argument in place of `{ $name }`, and pass it `heap`
warning-never-holds = this line never applies, as its condition cannot hold
warning-never-holds-fix = check its signs, and write `or` where either part is enough
warning-outside-numbers-fix = it holds only outside `numbers`, where no move may go: widen that line
warning-hidden-ending = this line never applies: ending lines are tried from the top, and line { $line } decides first
warning-hidden-ending-fix = move this line above line { $line }
warning-move-never-allowed = this move can never be made, as its condition cannot hold
warning-move-after-end = this move can never be made: its condition holds only where the game is over
warning-move-after-end-fix = `if` tests the position before the move; a test of the position after it goes in an `allowed` line
warning-empty-range = this range is empty, so the move can never be made
warning-empty-range-fix = the smaller end comes first: write `{ $range }`
warning-one-value = this range has one value, as the sign before it covers both ends
warning-one-value-fix = for moves both ways, write `+k for k in -{ $end }..{ $end }`
warning-idle-move = this move changes nothing, so it is never legal
warning-idle-move-fix = to let a player skip a turn, write `pass`
warning-once = `once` allows one such move in all, not one for each value
warning-once-fix = to allow each value once, give each a move of its own, as in `+1 once, +2 once, +3 once`
warning-rounded-root = `{ $text }` is rounded down, which changes this comparison
warning-rounded-root-fix = write `sqrt({ $argument })` for the exact root, or `floor(sqrt({ $argument }))` to keep the rounding
warning-overshoot = a move can pass this target, and then the game never ends, which is a draw
warning-overshoot-fix = add `numbers: { $first }..{ $last }` to forbid such moves, or `win: largest > { $last }` or `lose: largest > { $last }` to end the game there
warning-overshoot-total-fix = `numbers` bounds each heap, so add `allowed: total <= { $last }` to forbid such moves, or `win: total > { $last }` or `lose: total > { $last }` to end the game there
warning-unbounded = the heaps can grow without bound, so a higher limit may not help; bound them with a `numbers` line, such as `numbers: 0..1000`
warning-count-lines = this line seems to count the lines or the heaps below it, as in a contest's input, but is solved as a position
warning-count-lines-fix = delete the counts, or describe the input in an `input` line and use `lastmove judge`; if it is a position, put `# intended` at its end
