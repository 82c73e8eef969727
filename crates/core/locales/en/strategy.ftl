no-such-start = { $count ->
        [0] the `start` lines give no position
       *[other] there is no such start: the rules have { $count }
    }
no-move-found = no move that keeps the result was found among those that could be looked through
ending-won = { $player } wins
ending-draw = it is a draw
ending-over = nobody moves, as an ending holds at the start
ending-stuck = { $player } cannot move, so { $result }

## Tables

table-too-large = there are too many starts to draw
table-too-large-help = choose fewer with `--start`, or list them with `lastmove solve --format csv`
table-heading = Who wins from each start ({ $player } moves first)
table-heap = heap
table-nth-heap = heap { $number }
table-below-start = The rules have one start, { $start }; the positions below it are shown too.
table-around-answers = Of the open range, only the starts around the answers are shown.
table-open-range = Only the beginning of the open range is shown.
mark-won = W
mark-lost = L
mark-draw = D
legend-won-in = won: { $player } wins in k moves
legend-lost-in = lost: whatever { $first } does, { $player } wins in k moves
legend-won = won: { $player } wins (moves not counted)
legend-lost = lost: { $player } wins (moves not counted)
cell-won-in = { $player } wins in { tree-moves }
cell-won = { $player } wins
legend-draw = a draw: neither player can force a win
legend-over = the game is over at the start
legend-unknown = not settled within the limits

## Strategies

tree-lead = The strategy: one move for { $player }, every reply for { $opponent }.
tree-lead-draw = How { $player } avoids losing: one move for { $player }, every reply for { $opponent }.
slip-conclusion = At { $start }, { $opponent } can make a first move after which { $player } wins in { tree-moves }.
slip-best-play = That is one possible game. With best play: { $conclusion }
slip-lead = Each such first move, and then one move for { $player } and every reply for { $opponent }.
tree-see = see [{ $number }]
tree-moves = { $moves } { $moves ->
        [one] move
       *[other] moves
    }
tree-cut-at-depth = The tree is cut after { tree-moves }; the game goes on at “…”.
tree-cut-for-size = The whole tree is too large, so it is cut after { tree-moves }; the game goes on at “…”.
tree-too-wide = There are too many first moves to draw a tree.
tree-stopped = The tree is cut at “…”: { $reason }.
sum-mex = The heaps are independent, so each has a nim value: the mex, or least number 0, 1, 2, … that is missing from the values that one move can reach.
sum-mex-of-parts = Where a move leaves several heaps, their value is the XOR of theirs.
sum-leads-to = moves lead to
sum-their-values = their values
sum-mex-column = nim value (mex)
sum-and-so-on = The other heaps get their values in the same way.
sum-xor = The position's value is the XOR of its heaps' values: add them in binary without carrying.
sum-binary = in binary
sum-one-heap = The heap of { $heap } has the value { $value }, { $value ->
        [0] so the player to move loses.
       *[other] which is not 0, so the player to move wins.
    }
sum-target = To make the XOR 0, the heap of { $heap } must change its value from { $value } to { $value } XOR { $xor } = { $target }.
sum-move = { $player } plays { $step }, which leaves { $values }.
sum-rule = Every move from 0 makes the XOR differ from 0, and from there some move brings it back. So { $player } always restores 0, and it is { $opponent } who runs out of moves.
pairs-lead = Whenever { $opponent } moves to one position of a pair, { $player } moves to the other:
pairs-lead-after-opening = { $player } first moves to { $position }. After that, whenever { $opponent } moves to one position of a pair, { $player } moves to the other:
pairs-one-way = A pair with → is needed one way only: { $opponent } can never reach its second position.
pairs-why = Every position that { $opponent } can reach is in a pair, and no two pairs share one. Each pair is used up whole, so the other half is still free and { $player } always has a move. No position may come up twice, so the game ends, and it is { $opponent } who cannot move.

## Playing

play-words-hint = hint
play-words-undo = undo
play-words-moves = moves
play-words-help = help ?
play-words-quit = quit exit q
play-begin = You are { $player }. The game starts at { $start }.
play-help = Type a move's command or the position after it; or hint, undo, moves, quit.
play-undone = Back at { $position }.
play-nothing-to-undo = You have made no move to take back.
play-more-moves = There are more moves than these.
play-guess = The position is not settled ({ $reason }), so this move may not be the best.
play-used = Used: { $used }
play-end = Game over: { $result }.
hint-won = You can win: play { $step }.
hint-won-in = You can win in { tree-moves }: play { $step }.
hint-draw = You cannot force a win, but { $step } holds the draw.
hint-lost = Every move loses against perfect play. You might try { $step }.
hint-unknown = The position is not settled ({ $reason }). You might try { $step }.
illegal-ambiguous = That can mean several moves: { $moves }. Type the position after the move, or its number with #.
illegal-revisit = Not legal: { $position } has come up in this game already.
illegal-once = Not legal: that move may be made once in a game, and it has been.
illegal-once-each = Not legal: each player may make that move once, and you have.
illegal-opponents-last = Not legal: you may not repeat your opponent's last move.
illegal-own-last = Not legal: you may not repeat your own last move.
illegal-either-last = Not legal: you may repeat neither your opponent's last move nor your own.
illegal-position = Not legal: it leads to { $position }. { $rule }.
illegal-condition = Not legal: that move needs `{ $condition }`.
illegal-opponents-move = Not legal: only { $player } has that move.
illegal-too-large = That move makes a number too large to hold (64 bits).
illegal-not-found = That move was not found, though there are too many to look through all. Try typing the position after it.
illegal-no-such-move = There is no such move here. You can play: { $moves }

## The rules in words

say-players = { $first } and { $second } move in turn, and { $first } begins.
say-constants = Constants: { $constants }.
say-heap-names = The heaps are called { $names }.
say-memory = The position also remembers { $name }, which is { $value } at first.
say-start = The game starts with { $start }.
say-heaps = { $count ->
        [1] one heap of { $heaps }
       *[other] { $count } heaps ({ $heaps })
    }
say-heap-list = the heaps { $heaps }
say-start-count = That makes { $count } starts.
say-present-size = In the moves and endings, { $name } is the present size of its heap.
say-starting-size = In the moves and endings, { $name } is the size that its heap had at the start, not its present size.
say-rounded-root = √{ $value } rounded down
say-moves = A move is one of these:
say-moves-of = { $player } has these moves:
say-no-moves-of = { $player } has no moves at all.
say-target = { $kind ->
        [only] the heap
        [any] any one heap
        [other] the other heap
       *[named] { $name }
    }
say-add = add { $value } to { say-target }
say-subtract = take { $value } from { say-target }
say-multiply = multiply { say-target } by { $value }
say-divide = divide { say-target } by { $value }, which must come out even
say-floor-divide = divide { say-target } by { $value }, rounding down
say-to-number = the digits of { say-target }
say-append = write { $value } after { say-to-number }
say-prepend = write { $value } before { say-to-number }
say-replace = replace { say-target } with { $value }
say-split = replace { say-target } with the heaps { $parts }
say-octal = from { say-target }: { $ways }
say-octal-digit = take { $taken }, leaving { $left } heaps in its place
say-pass = pass
say-for = { $what }, for any { $names } { $set }
say-if = { $what }, if { $condition }
say-provided = { $what }, provided that { $condition }
say-once = { $what } (at most once in a game)
say-once-each = { $what } (at most once for each player)
say-set = in { $set }
say-range = from { $from } to { $to }
say-range-from = from { $from } up
say-range-to = up to { $to }
say-step = { $range } in steps of { $step }
say-heap-name = heap
say-other-name = other
say-the-heap = the heap
say-total = the total of the heaps
say-product = the product of the heaps
say-largest = the largest heap
say-smallest = the smallest heap
say-and = and
say-or = or
say-not = it is not so that { $condition }
say-in = { $value } is a number { $set }
say-prime = { $value } is prime
say-equal = { $left } is { $right }
say-not-equal = { $left } is not { $right }
say-less = { $left } is less than { $right }
say-at-most = { $left } is at most { $right }
say-greater = { $left } is more than { $right }
say-at-least = { $left } is at least { $right }
say-rule = { $rule }.
say-numbers-default = No heap may go below 0
say-numbers-any = A heap may be any whole number
say-numbers = Every heap must be a number { $set }
say-allowed = A move is legal only if after it { $condition }
say-no-revisit = No move may lead to a position that has come up before, the start included.
say-no-opponents-last = A player may not repeat the opponent's last move.
say-no-own-last = A player may not repeat their own last move.
say-ending = If after a move { $condition }, { $result }.
say-later-ending = Otherwise, if { $condition }, { $result }.
say-mover-wins = the player who made it wins
say-mover-loses = the player who made it loses
say-nobody-wins = the game is a draw
say-player-wins = { $player } wins, whoever moved
say-stuck-loses = A player who cannot move loses.
say-stuck-wins = A player who cannot move wins.
say-stuck-draws = If a player cannot move, the game is a draw.
say-stuck-player-wins = If either player cannot move, { $player } wins.
say-for-each = for each { $names }, { $what }
say-question = Question { $label }: { $what }.
say-question-where = { $what } where { $condition }
say-ask-all = every { $values }
say-ask-min = the least { $values }
say-ask-max = the greatest { $values }
say-ask-least = the { $count ->
        [2] two
       *[other] { $count }
    } least values of { $values }
say-ask-greatest = the { $count ->
        [2] two
       *[other] { $count }
    } greatest values of { $values }
say-ask-sum = the sum of { $values } over the starts
say-ask-product = the product of { $values } over the starts
say-ask-count = the number of starts
say-wins = { $player } has a winning strategy
say-draw = neither player has a winning strategy
say-wins-in = { $moves ->
        [1] { $player } can be sure to win with his first move
        [2] { $player } can be sure to win by his second move, but not with his first
       *[other] { $player } can force a win in { tree-moves }, but no sooner
    }
say-wins-within = { $player } can force a win in { tree-moves } or sooner
say-wins-in-after-slip = { $moves ->
        [1] { $player } wins with his first move after a bad first move by { $opponent }
       *[other] after some first move by { $opponent }, { say-wins-in }
    }
say-wins-within-after-slip = after some first move by { $opponent }, { say-wins-within }
say-first-moves = From { $start }, { $player } can play:
say-no-first-moves = From { $start }, { $player } has no legal move.
