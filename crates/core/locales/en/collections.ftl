## Types

type-number = { $form ->
    [many] numbers
   *[one] a number
}
type-condition = { $form ->
    [many] conditions
   *[one] a condition
}
type-word = { $form ->
    [many] words
   *[one] a word
}
type-grid = { $form ->
    [many] grids
   *[one] a grid
}
type-list = { $form ->
    [many] lists
   *[one] a list
}
type-set = { $form ->
    [many] sets
   *[one] a set
}
type-bag = { $form ->
    [many] bags
   *[one] a bag
}
type-tuple = { $form ->
    [many] tuples ({ $members })
   *[one] a tuple ({ $members })
}
type-next = { $first }, { $next }
type-of-members = { $collection } of { $members }

## Mistakes that are found before solving

wrong-type = `{ $text }` is { $found }, but { $wanted } is needed here
wrong-members = each value here is { $found }, but { $wanted } is needed
heaps-differ = `{ $text }` needs every part of the position to be { $wanted }, but one is { $found }
type-too-large = the type of this value is too large, or grows with every move
no-such-operation = `{ $sign }` cannot be applied to { $left } and { $right }
write-instead = write `{ $text }`
union-help = sets are joined with `|`
add-to-set-help = a member is added to a set with `| {"{"}{ $member }{"}"}`
heap-is-a-set-help = a set in `start` is one heap; for several starts write `S for S in SET`, and for several heaps a list
remove-from-list-help = take slices, as in `p[:i] + p[i + 1:]`, or use a `bag` if the order does not matter
word-and-number-help = `int(word)` gives a word's number, and `str(number)` a number's word
not-indexed = `{ $text }` is { $found }, which has no indices
index-of-set-help = `sorted(S)` lists a set's members in ascending order
mixed-tuple = this is { $found }: its members differ in type, so each can be taken only by a written number
not-edges = `{ $text }` is { $found }, but a collection of pairs is needed here
range-as-index = a range cannot be an index
range-as-index-help = a slice is written `w[i:j]`, and leaves `w[j]` out
slice-cannot-be-set = a slice cannot stand here; give the whole a new value, as in `w = w[:i] + "x" + w[j:]`
member-cannot-be-set = `{ $text }` cannot be set: only a member of a list or a tuple can, or a letter of a word or a grid
unclosed-word-help = a word needs its closing quote on the same line
no-methods-help = functions are written before their arguments, as in `count(w, "a")`
numbers-without-numbers = `numbers` limits the heaps that are numbers, and there are none; `allowed` can limit any value
a-direction = a direction
directions-help = the directions are `rightwards`, `leftwards`, `upwards`, `downwards`, `horizontally`, `vertically`, `diagonally` and `any way`
replace-needs-direction = in a grid, `replace` needs a direction
replace-needs-letters = `replace` works on a word or a grid, but the heap is { $found }
word-has-one-row = a word has one row, so `replace` can go only rightwards or leftwards in it
ending-with-scores = a game with `scoring` has no `win`, `lose`, `draw`, `stuck` or `endless` line
ending-with-scores-help = it ends when the player to move has no move; put a condition on the moves, as in `moves if l < r:`
endless-needs-player = `endless` names its winner, as in `endless: Petya wins`, or says `draws`
endless-with-draws = `endless` can name a winner only in rules that have no other draw
positions-are-not-numbers = a position of these rules holds { $found }, so it cannot be given as numbers; write it in a `start` line
no-scores = there is no score, as no move has `scoring`
no-grundy-scores = a game with `scoring` has no Sprague-Grundy values
input-help = write the fields with commas between them, as in `input: n in 1..5, a[n] in 1..10, word s`
too-many-sizes = a field has two sizes at most, as in `E[m][2]`
field-not-yet = `{ $name }` has not been read yet at this point of the input
a-test-count = `counted`, or `until` and the words that end the input

## Faults while solving

index-out-of-range = index { $index } is out of range: the length is { $length }
fault-in-position = this happened in a move from the position { $position }; an `if` can guard against it
too-many-members = a collection may have { $limit } members at most
slice-step-zero = the step of a slice cannot be 0
not-one-letter = one letter is needed here, not "{ $word }"
member-set-twice = two actions of this move give one member different values
word-is-no-number = "{ $word }" is not a whole number
uneven-rows = the rows of a grid must be equally long, but "{ $row }" does not have { $columns } letters
replace-lengths = in a grid, both words of `replace` must be equally long
scores-need-finite-game = play can go on for ever here, but a game with `scoring` must be finite

## Reports

single-score = The score, { $player }'s points less the opponent's under best play: { $score }.
single-best-move = A best first move: to { $position }.
game-best-play = How the game goes when both play their best:
say-scoring = { $what }, scoring { $points }
say-scores-end = The game ends when the player to move has no move. Each plays for the greatest lead in points.
say-parts = the position { $parts }
column-score = score
say-endless = If play never ends, { $player } wins.

## Built-in examples

example-words = words: spell one of them, a letter at a time
example-stairs = a list: staircase Nim
example-fifteen = sets: collect three cards that add up to 15
example-merging = a bag: join two piles into one
example-knight = a tuple: a knight moves towards a corner
example-noughts-and-crosses = a grid: noughts and crosses
example-cop-and-robber = a graph: a pursuit that the cop loses if it never ends
example-coins-in-a-row = scores: take a coin from either end of a row
