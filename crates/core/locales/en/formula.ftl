method-automaton = a proved automaton
method-ray-table = a table filled along rays

## Errors

formula-many-games = the rules read `{ $name }`, so the starts belong to several games, and a formula is of one game
formula-many-games-help = give `{ $name }` one value with `let`, or make it a `memory` variable
formula-needs-numbers = a formula needs a game that is won or lost, whose position is numbers or one list of numbers
claim-reads-parameter = a claim is about the position, and `{ $name }` is no heap or memory variable

## Rules

formula-none = No rule was found.
formula-mover = the player to move
formula-player = { $player }, when it is his move,
formula-loses-where = Rule: { $loser } loses just where
formula-only-automaton = No short rule was found, but an automaton says who wins.
formula-by-values = The player to move loses just where the XOR of the heaps' nim values is 0.
formula-value-where = a heap's value is { $value } where
formula-of-starts = This is about positions whose memory has its first values.
formula-observed = Observed, not proved: it holds wherever no number is above { $reach }.
formula-observed-heaps = The positions that were tested have up to { $count } heaps.
formula-proved = Proved for all sizes, by an automaton of { $states } { $states ->
        [one] state
       *[other] states
    }.

## Claims

claim-is = Claim: { $loser } loses just where { $claim }
claim-proved = It is true.
claim-observed = No counterexample was found.
claim-untested = It was not tested, as not even the small positions could be solved.
claim-refuted = It is false, though only beyond the positions that could be listed.
claim-misses-loss = It is false: at { $position } the condition does not hold, but { $loser } loses.
claim-false-loss = It is false: at { $position } the condition holds, but { $loser } does not lose.

## Automata

automaton-title = An automaton of { $states } { $states ->
        [one] state
       *[other] states
    }
automaton-base = in base { $base }
automaton-places = greedily in the place values { $places }
automaton-reads = It reads the digits of { $numbers }, the most significant first, written { $numeration }
automaton-run = It begins in state 0.
automaton-run-or-win = It begins in state 0. If it meets digits that have no arrow, or ends in an unmarked state, the player to move wins.
automaton-too-large = It has too many states for this drawing; the format `dot` has them all.
automaton-state = state
automaton-at-end = at the end
automaton-arrows = digits -> next state
automaton-lost = lost
automaton-drawn = drawn
automaton-value = value { $value }
automaton-for = { $result } for { $player }
automaton-both = { $first }, { $second }

## Code

code-loses = Whether the player to move loses.
code-proved = Proved for every position where the game is not over yet.
code-observed = Not proved: checked only for numbers up to { $reach }.
code-player = `player` is the one to move: 0 for the first, 1 for the second.

## Certificates

proof-no-ranking = the measures do not show that play ends
proof-wrong-automaton = at some position the automaton's output is not what the moves give
