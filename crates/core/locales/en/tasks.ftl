## Variants

example-exam-variants = the same task with constants to vary: `lastmove variants`
variants-bad-count = the number of variants must be from 1 to { $most }
variants-no-questions = the rules ask no question, so the variants would have no answers
variants-no-questions-help = add a line such as `ask 1: min S where Vanya wins`
variants-not-numbers = only whole numbers can be varied: { $ranges }
variants-range-help = name a constant and its values, as in `N in 70..150`
variants-fault = with { $constants }: { $reason }
variants-nothing-varies = nothing is varied, so there is just one variant
variants-tried = of { $total } choices of the constants, { $tried } were tried: { $unanswered } left a question without an answer, and { $repeated } repeated another's answers
variants-none = no variant is fit to set: { $why }
variants-widen = widen the range, or vary another constant too
variants-too-few = only { $found } of { $wanted } variants were found; { $why }. Widen the range, or vary another constant too
variants-title = A game of two players
variants-variant = Variant
variants-number = Variant { $number }
variants-task = Task { $label }
variants-question-name = { $task }, variant { $number }
variants-key = Key
variants-solution = Solution of variant { $number }
variants-answer = Answer:
variants-answer-is = Answer: { $answer }.
variants-no-value = none

task-no-prose = this cannot be put in the words of an exam task
task-only-heaps = only a game on heaps of stones, without `memory`, can be put in the words of an exam task
task-one-start-line = only rules with one `start` line can be put in the words of an exam task
task-no-prose-help = the formats `csv` and `json` still give each variant's constants and answers

## Names, in the forms that sentences need

task-name = { $side ->
        [first] Petya
        [second] Vanya
       *[named] { $player }
    }
task-other-name = { $side ->
        [first] Vanya
        [second] Petya
       *[named] { $opponent }
    }
task-player = { task-name }
task-opponent = { task-other-name }
task-of-player = { task-name }'s
task-of-opponent = { task-other-name }'s
task-the-heap = { $heap ->
        [only] the heap
        [any] any one heap
        [this] that heap
        [another] the other heap
        [first] the first heap
        [second] the second heap
        [third] the third heap
        [fourth] the fourth heap
       *[numbered] heap { $number }
    }
task-to-heap = to { task-the-heap }
task-from-heap = from { task-the-heap }
task-in-heap = in { task-the-heap }
task-own = { $side ->
        [named] their
       *[other] his
    }
task-nth-move = { task-own } { $moves ->
        [1] first move
        [2] second move
        [3] third move
       *[other] move number { $moves }
    }
task-by-nth-move = { $moves ->
        [1] on { task-own } first move
        [2] on { task-own } first or second move
       *[other] in at most { $moves } moves
    }

## Joining phrases

task-text = { $text }
task-sentence = { $what }.
task-brackets = ({ $what })
task-comma = { $left }, { $right }
task-and = { $left } and { $right }
task-or = { $left } or { $right }
task-but = { $left }, but { $right }
task-not = it is not true that { $what }
task-with-legend = { $what } (here { $legend })
task-means = { $letter } is { $noun }
task-means-before-move = { $letter } is { $noun } before the move

## The game

task-players = Two players, { task-name } and { task-other-name }, play the following game.
task-heaps = { $count ->
        [1] A heap of stones lies
        [2] Two heaps of stones lie
        [3] Three heaps of stones lie
       *[other] { $count } heaps of stones lie
    } in front of them.
task-turns = They take turns, and { task-player } moves first.
task-moves = In one move a player does one of the following:
task-moves-of = In one move { task-player } does one of the following:
task-nobody-moves = Neither has any move.
task-no-moves-of = There is no move for { task-name }.
task-never-negative = A player cannot take more stones than a heap has.
task-may-be-negative = A player may take more stones than a heap has: its number of stones is then negative.
task-allowed = A move is allowed only if after it { $condition }.
task-allowed-for-each = A move is allowed only if after it, for each heap, { $condition }.
task-no-idle-move = A move that changes nothing is not allowed.
task-no-idle-move-but-pass = Other than by passing, a move that changes nothing is not allowed.
task-no-revisit = No move may bring back numbers of stones that have stood before in the game, those at the start included.
task-order-of-heaps = For this, the order of the heaps counts.
task-no-opponents-last = A player may not repeat the move that the opponent has just made.
task-no-own-last = Players may not repeat their own previous move.
task-same-move = The same action on another heap counts as the same move.
task-ending = The game ends as soon as { $condition }. Then { $result }.
task-first-ending = If after a move { $condition }, the game ends and { $result }.
task-later-ending = Otherwise, if after the move { $condition }, the game ends and { $result }.
task-mover-wins = the player who made the last move wins
task-mover-loses = the player who made the last move loses
task-is-drawn = nobody wins
task-player-wins = { task-player } wins
task-stuck = If the player whose turn it is has no move, { $result }.
task-stuck-wins = that player wins
task-stuck-loses = that player loses
task-heap-has = { task-the-heap } has { $stones }
task-start = At the start { $heaps }.
task-starts = At the start { $heaps }; { $ranges }.
task-over-at-start = Starting positions in which the game is already over are not considered.
task-strategy = A player has a winning strategy if he or she can win however the opponent plays.
task-counting-moves = Each player's moves are counted separately. A win on the k-th move is a win after k moves of the winner's own, even if the opponent makes the game's last move.

## Moves

task-stones = { $count } { $count ->
        [one] stone
       *[other] stones
    }
task-stones-in-range = { $from } to { $to } stones
task-any-stones = any positive number of stones
task-as-many-as-other = as many stones as the other heap has
task-rounding = { $rounding ->
        [down] , rounding down
        [up] , rounding up
       *[none] {""}
    }
task-times = { $times }
task-add = add { $stones } { task-to-heap }
task-take = take { $stones } { task-from-heap }
task-multiply = multiply the number of stones { task-in-heap } by { task-times }
task-divide = divide the number of stones { task-in-heap } by { task-times }{ task-rounding }
task-append = write { $digits } after the digits of the number of stones { task-in-heap }
task-prepend = write { $digits } before the digits of the number of stones { task-in-heap }
task-assign = change the number of stones { task-in-heap } to { $value }{ task-rounding }
task-split = replace any one heap by { $count ->
        [one] a heap
       *[other] { $count } heaps
    } of { $parts }
task-pass = pass
task-at-once = { $left } and at the same time { $right }
task-where = { $what }, where { $choices }
task-if = { $what }, if { $condition }
task-once = { $what } (this may be done only once in the whole game)
task-once-each = { $what } (each player may do this only once in the game)
task-any-in-range = { $name } is any whole number from { $from } to { $to }
task-any-divisor = { $name } is any divisor of { $of }
task-any-digit = { $name } is any digit of { $of }
task-any-listed = { $name } is any of the numbers { $members }

## Conditions

task-stones-in = the number of stones { task-in-heap }
task-total = the total number of stones in the heaps
task-product = the product of the numbers of stones in the heaps
task-largest = the number of stones in the largest heap
task-smallest = the number of stones in the smallest heap
task-moves-to-win = the number of moves that the winner needs when both play their best
task-winning-moves = the number of different positions to which { task-of-player } winning first moves lead
task-grundy = the Sprague-Grundy value of the starting position
task-relation = { $sign ->
        [equal] equal to
        [unequal] other than
        [less] less than
        [at-most] at most
        [greater] greater than
       *[at-least] at least
    }
task-is = { $subject } is { task-relation } { $value }
task-becomes = { $subject } becomes { task-relation } { $value }
task-compared = { $subject } is { task-relation } { $noun }
task-is-or-not = { $holds ->
        [no] is not
       *[yes] is
    }
task-is-even = { $subject } is { $holds ->
        [no] odd
       *[yes] even
    }
task-is-prime = { $subject } { task-is-or-not } prime
task-is-multiple = { $subject } { task-is-or-not } divisible by { $divisor }
task-is-in-range = { $subject } { task-is-or-not } between { $from } and { $to } inclusive
task-is-listed = { $subject } { task-is-or-not } one of the numbers { $members }
task-leaves = { $subject } { $holds ->
        [no] does not leave
       *[yes] leaves
    } the remainder { $remainder } when divided by { $divisor }

## Questions

task-wanted = { $pick ->
        [only] the value of { $name }
        [all] all the values of { $name }
        [tuples] all the tuples { $name }
        [min] the least value of { $name }
        [max] the greatest value of { $name }
        [least] the { $count } least values of { $name }
        [greatest] the { $count } greatest values of { $name }
        [sum] the sum of the values of { $name }
        [product] the product of the values of { $name }
       *[count] the number of values of { $name }
    }
task-find = Find { task-wanted } for which
task-consider = Consider the starting positions for which
task-consider-all = Consider all the starting positions.
task-find-among = { $pick ->
        [count] Find how many such positions there are
        [sum] Add up the values of { $name }, one for each such position
        [product] Multiply the values of { $name }, one for each such position
       *[other] Among these positions, find { task-wanted }
    }
task-such-that = { $lead } { $condition }.
task-such-that-all = { $lead } all of the following hold:
task-write-in-order = Write the values in ascending order.
task-write-tuples = Write the numbers tuple after tuple, with the tuples in ascending order of their first numbers, then of their second, and so on.
task-slip-happened = It is known that { task-player } won on { task-nth-move } after a bad first move by { task-opponent }.
task-it-can-happen = this can happen
task-has-strategy = { task-player } has a winning strategy
task-has-no-strategy = { task-player } has no winning strategy
task-nobody-has-strategy = neither player has a winning strategy
task-wins-at = { task-player } can win on { task-nth-move }
task-wins-in-reply = { task-opponent } cannot win in one move, but whatever that move is, { task-player } can win on { task-nth-move }
task-not-at-once = { task-player } cannot win in one move
task-wins-anyway = { task-player } can win on { task-nth-move }, however { task-opponent } plays
task-wins-within = { task-player } has a strategy that wins { task-by-nth-move }, however { task-opponent } plays
task-cannot-win-within = { task-player } has no strategy that is sure to win { task-by-nth-move }
task-after-slip = after some first move of { task-of-opponent }, { $claim }
task-after-slip-of-second = after some first move of { task-of-player } and some reply of { task-of-opponent }, { $claim }
