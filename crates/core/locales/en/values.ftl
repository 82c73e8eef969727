## Methods

method-reduced-forms = reduced misère forms
method-canonical-forms = canonical forms
method-board-search = search on bit boards

## Games that have no value

no-value-stuck = this game has no value: a player with no move must lose, or with `stuck: wins` and shared moves, win
no-value-ending = this game has no value: it can end in another way than with a player who has no move
no-value-scores = this game has no value: it is played for points; `solve` gives its score
no-value-needs-turns = this game has no value: its rules count on the players moving in turn, which they do not in one part of a sum
no-value-partisan-misere = this game has no genus: the players have different moves
no-value-cycle = this game has no value: a position can come back, if need be with one player moving several times running

## Reading an expression

value-expected-value = a value should stand here
value-expected-operator = `+`, `-` or the end should come here
value-expected-symbol = `{ $symbol }` should come here
value-notation = values are written like -3/4, *2, ^, v3*, +-1, {"{"}1,*|-1/2{"}"} or Tiny(2)
value-not-dyadic = the denominator must be 1, 2, 4, 8 or another power of two
value-ambiguous-bars = two runs of bars are equally long, so it is unclear which divides the game; add braces
value-too-deep = the brackets are nested more than { $most } deep
value-too-many-digits = this number has more than { $most } digits
value-count-too-large = this number is greater than { $most }

## Reports

value-start = start
value-value = value
value-genus = genus
value-outcome = outcome
value-stops = stops
value-mean = mean
value-temperature = temperature
value-atomic-weight = atomic weight
value-left = Left
value-right = Right
value-won-by = { $class }: { $player } wins, whoever begins
value-won-by-next = N: whoever begins wins
value-won-by-previous = P: whoever begins loses
value-legend = N: whoever begins wins. P: whoever begins loses.
value-legend-players = L: { $left } wins, whoever begins. R: { $right } does.
value-cut = A value is too long to write out, so its deepest options are cut to dots. JSON has up to a million characters.
thermograph-title = Thermograph of { $value }
thermograph-facts = Mean { $mean }, temperature { $temperature }.

## Why a partisan sum is won

forms-lead = The position is a sum of independent games. Each has a value: a positive one favours { $left }, and a negative one { $right }.
forms-part = part
forms-positive = The sum is { $sum }. It is positive, so { $player } wins whoever begins.
forms-negative = The sum is { $sum }. It is negative, so { $player } wins whoever begins.
forms-zero = The sum is 0, so whoever begins loses.
forms-fuzzy = The sum is { $sum }. It is confused with 0, so whoever begins wins.
forms-move = { $player } plays { $step }, and the sum becomes { $sum }.
forms-rule-left = { $player } always leaves a sum that is at least 0. No move of { $opponent } makes such a sum 0 or less, so there is always an answer.
forms-rule-right = { $player } always leaves a sum that is at most 0. No move of { $opponent } makes such a sum 0 or more, so there is always an answer.

## Boards

proof-does-not-follow = the result of this position does not follow from the lines above
boards-start = The start:
boards-after = After { $player } plays { $command }:
example-domineering = Domineering: dominoes laid down the board by one player and across it by the other
example-cram = Cram: both lay dominoes either way, and the board has a nim value
example-clobber = Clobber: stones take their neighbours
example-toads-and-frogs = Toads and Frogs: a sum of two strips
