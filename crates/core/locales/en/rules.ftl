## Showing an error

label-error = error
label-help = help
did-you-mean = did you mean `{ $word }`?

## Files

file-too-large = the file is larger than { $megabytes } MB, which is the limit
not-text = this is not a plain text file
not-text-help = save it as plain text (.txt or .csv)
no-positions = there are no positions in { $origin }
empty-cell = a heap is missing here: the cell is empty
not-a-heap = `{ $text }` is not a whole number
heap-too-large = `{ $text }` is too large: a heap holds 64 bits
rounded-number = `{ $text }` may have lost its last digits, as a spreadsheet rounds what it writes in this form
rounded-number-help = give the cells the text format and enter all the digits; write an exact power without the plus sign, as in `1e18`

## Statements

unknown-keyword = unknown keyword `{ $word }`
unknown-keyword-help = the nearest keyword is `{ $word }`; if this line is a title or a note, put `#` before it
keywords-help = a statement begins with one of: { $words }; if this line is a title or a note, put `#` before it
two-statements = a second statement begins here
two-statements-help = each statement needs a line of its own: begin a new one before `{ $word }`
missing-colon = this `{ $word }` line has no colon
missing-colon-help = write `{ $word }: ...`; if the line is a title or a note, put `#` before it
repeated-statement = there may be only one line of this kind
no-moves = the rules have no `moves` line
no-moves-help = add one, such as `moves: -1, -2, -3`
unknown-constant = there is no constant `{ $name }` to set
no-constants-help = the rules need a line such as `let { $name } = 10`
constants-help = the constants are: { $names }
two-players = give two names, as in `players: Alice, Bob`
same-players = the players need different names
reserved-player = a player cannot be called `{ $name }`: results use that word
unknown-player = there is no player `{ $name }`
unknown-player-help = the players are { $first } and { $second }; a `players` line gives them other names
heaps-help = `heaps` gives names, as in `heaps: a, b`; the sizes go in `start`
memory-help = give its first value: `{ $name } = 0`
comma-in-let = a `let` line defines one name, with one value
comma-in-condition = conditions are joined by `and` or `or`, not by a comma

## Grammar

expected = expected { $what }, found `{ $found }`
expected-at-end = expected { $what }, but the line ends
unexpected = `{ $found }` cannot stand here
a-symbol = `{ $symbol }`
a-name = a name
a-value = a number, a name or a bracket
a-move = a move
a-comma-between-moves = a comma or the end of the move
a-stuck-outcome = `loses`, `wins` or `draws`, or a result such as `Vanya wins`
a-ban = `revisit`, `opponent's last move` or `own last move`
a-question = `all`, `min`, `max`, `sum`, `product` or `count`
reserved-word = `{ $word }` is a word of the language, and cannot be a name
unclosed-bracket = this bracket is never closed
continued-line-help = a line without a keyword and a colon continues the one above; a note needs `#` before it
write-the-times = write the multiplication sign: `{ $number }*...`
colon-help = each statement needs a line of its own; division is `/` or `//`
else-help = put the choice in brackets: `(x if condition else y)`
for-help = write it as `for S in 1..69`
for-in-brackets-help = `for` follows a whole move or start, or stands in square brackets: `[k for k in 1..9]`
digit-group = `{ $text }` may be one number or several
digit-group-help = write one number without gaps or commas (`1000000`, `1_000_000`), and several with a comma and a space between them
mixed-separators = this list has both commas and spaces between its items
mixed-separators-help = put a comma between all items, and no spaces inside a number
ambiguous-caret = `^` may mean a power or exclusive or
ambiguous-caret-help = write `{ $a } ** { $b }` for the power, or `xor({ $a }, { $b })`
ambiguous-caret-move-help = write `**{ $b }` for the power, or `-> xor(heap, { $b })`
bars-help = the absolute value is written `abs(x)`
bits-between-comparisons = `{ $sign }` works on the bits of the numbers beside it, and does not join comparisons
bits-between-comparisons-help = write `{ $word }` to join conditions, or `({ $text })` for the bits
bits-of-conditions-help = `{ $sign }` works on numbers; conditions are joined by `{ $word }`
ambiguous-sign = this `{ $sign }` may begin a new item or go on with the last one
ambiguous-sign-help = write `{ $a }, { $sign }{ $b }` for two, or `{ $a } { $sign } { $b }` for one
ambiguous-sign-one-help = write `{ $a } { $sign } { $b }`
ambiguous-sign-two-help = write `{ $a }, { $sign }{ $b }` for two moves
too-many-brackets = brackets are nested more than { $limit } deep, which is the limit
too-deep = this is nested more than { $limit } deep, counting the `let` lines that it uses, which is the limit
too-many-loops = there are more than { $limit } `for`s in a row, which is the limit
too-many-variables = there are more than { $limit } variables here, which is the limit
too-many-actions = this move has more than { $limit } actions, which is the limit
too-many-nodes = with each line's `if` copied to its moves, the rules have more than { $limit } parts, which is the limit

## Moves

move-help = moves look like `+1`, `*2`, `-k for k in 1..3`, `-> heap // 2` or `a += 1`
unsigned-move-help = write `-{ $number }` to take, `+{ $number }` to add or `-> { $number }` to set; a set of values goes in braces: `for k in {"{"}1, 2{"}"}`
decimal-comma-help = write `-{ $number }` to take or `+{ $number }` to add; a fraction has a point: `*1.5`
named-move-help = write `{ $sign }{ $operand }` for any one heap, or `{ $name } { $sign }= { $operand }` for a named heap
plus-minus-help = write two moves: `+1, -1`
and-in-move-help = `with` joins the actions of one move, and a comma separates moves
ambiguous-change = `{ $sign }{ $rest }` can be read in two ways
ambiguous-change-help = write `{ $sign }({ $rest })` to change the heap by all of that, or `-> heap { $sign } { $rest }`
value-as-move-help = to give a heap this value, put `->` before it
else-move-help = `else` follows a move with an `if`, as in `/3 if heap % 3 = 0 else -2`
ambiguous-else = this may be a move of its own, or another value for the action before `else`
ambiguous-else-help = write `{ $setter } { $value }` for another value, or `{ $name } += { $value }` to change it by that much
once-with-else = `once` and `else` cannot stand in one move
once-with-else-help = put the choice in brackets, as in `-> (heap // 2 if heap > 9 else heap - 1) once`
heap-differs-after-else = `{ $name }` would mean one heap before `else` and another after it; write the heap's name
too-many-alternatives = there are more than { $limit } `else`s in a row, which is the limit
range-of-moves = a range of moves has one sign and two ends, as in `+1..4` or `-1..3`
range-of-moves-help = for anything else use `for`, as in `+k for k in -3..3`
other-alone = `other` is the heap that the move leaves alone, so the move must also change one of two heaps
other-alone-help = write `-5 with other += 2` to change both, or `+2` to change any one
split-needs-parts = `split` needs the new heaps, as in `split(k, heap - k) for k in 1..heap - 1`
split-named-heaps = named heaps cannot be split, since `heaps` fixes their number
bad-octal = an octal code is 0 or 4, a point, and up to { $limit } digits from 0 to 7, as in `0.77`
two-heap-actions = a move has at most one action on any one heap; to change two, name them (`heaps: a, b`) and write `a += 1 with b += 1`
any-and-named-heap = this move changes any one heap and a named one, which may be the same; name the heap in both actions
set-twice = this move sets the same variable twice
cannot-be-set = `{ $name }` is not a named heap or a memory variable, so a move cannot set it
cannot-be-set-help = declare it: `heaps: { $name }, ...` or `memory: { $name } = 0`
loop-hides-position = `{ $name }` is a heap or a memory variable; give this `for` variable another name
other-outside-move = `{ $name }` has a meaning only in a move that changes one of two heaps

## Names

unknown-name = unknown name `{ $name }`
unknown-name-help = a heap is `heap` and their sum is `total`; define other names with `let { $name } = ...`, `heaps`, `memory` or `for`
unknown-parameter-help = give its values in the `start` line, as in `for { $name } in 1..100`, or write `let { $name } = ...`
ambiguous-name = `{ $name }` may be `{ $first }` or `{ $second }`
defined-twice = `{ $name }` is defined twice
recursive-let = `{ $name }` is defined in terms of itself
function-gives-set = a function gives a number or a condition, not a set; test each member with `if`
needs-arguments = `{ $name }` is a function: write `{ $name }(...)`
not-a-function = `{ $name }` is not a function; to multiply, write `{ $name } * (...)`
wrong-arity = `{ $name }` takes { $wanted } { $wanted ->
        [one] argument
       *[other] arguments
    }, not { $given }
let-reads-position = a `let` cannot read the position; pass `{ $name }` to it as an argument: `let f(x) = ...`
start-reads-position = `start` gives the position, so it cannot read `{ $name }`; a family of starts needs a `for`, as in `S for S in 1..100`
numbers-read-position = `numbers` can read only `heap`, after its `if`; put a condition on `{ $name }` in an `allowed` line
memory-reads-memory = a first value cannot read the memory variable `{ $name }`
only-in-questions = `{ $text }` can stand only in an `ask` line
parameter-not-yet = this reads `{ $name }`, which no earlier `for` of this `start` line gives
parameter-not-everywhere = this reads `{ $name }`, so every `start` line needs a `for { $name }`

## Numbers, conditions and sets

not-a-number = `{ $text }` is a condition, and a number is needed here
not-a-number-help = to count it as 1 or 0, write `(1 if { $text } else 0)`
not-a-condition = `{ $text }` is a number, and a condition is needed here
not-a-condition-help = compare it with something, as in `total >= 77` or `heap % 2 = 1`
repeat-comparison-help = `{ $written }` does not compare twice; write `{ $whole }`
wins-in-either-help = `{ $written }` does not ask twice; write `{ $whole }`, or use `wins within`
not-whole = `{ $text }` has a decimal point, and a whole number is needed here
not-whole-help = a fraction may be a factor (`*1.5`), or stand inside `floor(...)` or `ceil(...)`
list-as-number = `{ $text }` is a list, and a number is needed here
set-as-number = `{ $text }` is a set, and a number is needed here
set-as-number-help = go through it with `for k in { $text }`, or test a number with `x in { $text }`
not-a-set = `{ $text }` is not a set
set-help = a set is a range with both ends included, such as `1..69`, or a list in braces, such as `{"{"}1, 3, 4{"}"}`
range-among-members = braces hold single numbers; write a range by itself: `1..9` or `1..9 step 2`
step-needs-lower-end = a range with a step needs a lower end
open-range = this range needs both ends; only a `for` of `start` may leave out the upper one
uneven-tuples = every member of this set needs { $width } numbers in brackets, like the first
tuples-outside-for = a set of pairs or longer tuples can stand only in a `for`
loop-width = the `for` has { $variables } { $variables ->
        [one] variable
       *[other] variables
    }, but each member of this set has { $width } { $width ->
        [one] number
       *[other] numbers
    }

## Starts and questions

empty-start = a start needs at least one heap
start-goes-on = a start's heaps come before its `for` and `if`
start-goes-on-help = write `start: A, B for A in 1..9 for B in 1..9`; a set of values goes in braces: `{"{"}1, 3, 4{"}"}`
several-starts-help = give each start a `start` line of its own, or write `x, y for x, y in {"{"}(1, 2), (3, 4){"}"}`
set-as-start-help = write `S for S in { $text }` for many starts, or `[k for k in { $text }]` for one start of many heaps
one-value-before-for = square brackets hold one value before `for` or `if`
two-open-ranges = only one `for` of a `start` line may be open
start-inequality = this does not give one variable a lower and an upper end
start-inequality-help = write a number, as in `5`, or a family of starts: `1 <= S <= 66`, `S > 19`, `S for S in 1..66 if S != 7`
no-lower-end = these starts have no lower end
no-lower-end-help = give one, as in `{ $whole }`
for-in-question = in a question, `for` names variables of the `start` line and gives them no values
for-in-question-help = write `for each N` for an answer at each N, and `for N in 1..9` in the `start` line
loses = a question says who wins, not who loses
loses-help = write `{ $winner } wins`; `in K` after it counts the winner's moves
question-help = a question looks like `ask 20: all S where Petya wins in 2`
count-help = `count` counts starts and takes no value: `count where Petya wins`
slip-needs-moves = say in how many moves: `wins in 1 after a slip`
repeated-label = two questions have the label `{ $label }`
how-many-is-constant = the number before `of` must be a constant
question-covers-nothing = no `start` line has all the `for` variables that this question names
