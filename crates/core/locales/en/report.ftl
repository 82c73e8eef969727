player-first = Petya
player-second = Vanya
winner-draw = draw
winner-over = over
winner-unknown = unknown
csv-separator = ,
range-with-step = { $range } step { $step }

## Many starts

answer-none = none
answer-set = taken from { $set }
answer-set-so-far = met at least at { $set }
starts-of-all = { $count } of { $total } { $total ->
        [one] start
       *[other] starts
    }
starts-won = { $player } wins { starts-of-all }
starts-drawn = A draw in { starts-of-all }
starts-over = Over already in { starts-of-all }
starts-unknown = The winner is unknown in { starts-of-all }
column-start = start
column-winner = winner
column-moves = moves to win
column-grundy = nim value
column-winning-move = winning move
column-winning-moves = winning moves
column-legal-moves = legal moves
searched-to = The open range was searched to { $reach }.
footer-time = Time: { $seconds } s.
footer-method = Method: { $methods }. { footer-time }
stats-positions = Positions searched: { $count }
stats-longest-line = Longest line met: { $count } { $count ->
        [one] move
       *[other] moves
    }

## One start

single-won = { $player } wins from { $start }.
single-won-in = { $player } wins from { $start } in { $moves } { $moves ->
        [one] move
       *[other] moves
    }.
single-draw = The game from { $start } is a draw: neither player can force a win.
single-over = The game is over at { $start } already.
single-unknown = The winner from { $start } is unknown.
single-grundy = Nim value: { $value }
single-xor = { $values } = { $sum }, { $sum ->
        [0] so the player to move loses.
       *[other] which is not 0, so the player to move wins.
    }
single-legal-moves = Legal first moves: { $moves }
single-winning-move = A winning move: { $position }
single-winning-moves = { $count ->
        [1] The only winning move
       *[other] Winning moves
    }: { $moves }
single-heap-change = heap number { $number } from { $from } to { $to }
game-whole = One game in which { $player } follows the winning strategy:
game-beginning = The beginning of a game in which { $player } follows the winning strategy:
game-no-move = { $player } cannot move.

## Built-in examples

example-three-heaps = three heaps, take one to three coins: mex and XOR
example-exam = tasks 19-21 of the informatics exam
example-matches = 21 matches: take one to three, and the last one loses
example-nim = Nim: take any number from one heap
example-exam-one-heap = the exam's tasks with one heap
example-exam-no-repeat = an exam task in which the opponent's move may not be repeated
example-ege = the same as `exam`, with Russian keywords
example-wythoff = Wythoff's game: take from one heap, or equally from both
example-squares = take a square number of stones
example-fibonacci-nim = Fibonacci nim: a position that remembers the last move
example-empty-and-divide = two boxes and a short rule for any size: try `lastmove formula`
example-kayles = Kayles: an octal game, whose nim values have period 12
example-grundys-game = Grundy's game: split a heap into unequal parts
example-juniper-green = Juniper Green: name an unused divisor or multiple
example-prohibitions = Lebedev's game with prohibitions: Petya has the 3, numbers to 32
example-prohibitions-31 = the same with numbers to 31
example-prohibitions-29 = the same as the article's text has it: Petya has the 2, numbers below 30
