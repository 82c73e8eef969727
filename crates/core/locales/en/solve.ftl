stop-time = the time limit was reached
stop-memory = the memory limit was reached
stop-cancelled = interrupted
question-covers-no-line = no `start` line has all the `for` variables that this question names
warning-over = { $count ->
        [one] 1 start is
       *[other] { $count } starts are
    } over before the first move, as an ending line holds there; no question counts { $count ->
        [one] it
       *[other] them
    }
warning-no-starts = the `start` lines give no position: a range is empty, or an `if` never holds
warning-open-range = question { $label } is still met in the upper half of the open range, which was searched to { $reach }; the answer may go on beyond it
warning-default-numbers = a move that would end the game is not legal, as it takes a heap below 0; write `numbers: ..` to allow it, or `numbers: 0..` to silence this
method-dense-table = a table of all positions
method-hashed-table = a table of the reachable positions
method-search = depth-first search
method-pairing = a pairing strategy
method-matching = maximum matching
method-pairing-search = pairing and search
method-checkpoint = results from the checkpoint
method-alpha-beta = alpha-beta search
method-recursion = memoised recursion
method-token = retrograde analysis of the graph
method-mex = Sprague-Grundy values of whole positions
method-components = Sprague-Grundy values of components
