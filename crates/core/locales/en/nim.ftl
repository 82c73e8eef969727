## Checkpoints

checkpoint-foreign = this file is not a lastmove checkpoint, and was left as it is; name another
checkpoint-version = the checkpoint has format version { $found }, and this lastmove reads version { $known }
checkpoint-damaged = the checkpoint is damaged or cut short
checkpoint-other-kind = the checkpoint was made by another kind of work
checkpoint-other-rules = the checkpoint was made for other rules
checkpoint-help = it was left as it is; name another file, or delete this one to start afresh

## Rules that have no nim values

nim-cycle = there are no nim values: play can come back to a heap of { $heap }, so it need not end
nim-endless = there are no nim values: the heap can keep growing, and no end of play was found
nim-endless-help = bound the heaps with `numbers`, or end the game with `win`
nim-upto-too-large = no heap is larger than { $limit }
nim-reads-parameter = the rules read `{ $name }`, a `for` variable of `start`, and a table of single heaps has no starts
nim-reads-parameter-help = make it a constant: `let { $name } = ...`
nim-more-than-a-heap = a heap alone has no nim value here: a position also holds memory, or the moves that were made
nim-not-a-sum = a heap alone has no nim value here: the heaps are not independent and alike
nim-ask-help = `lastmove solve` tells the values of whole starts: add the line `ask values: all S, grundy`
nim-solve-help = `lastmove solve` still tells who wins

## A heap's nim values

nim-heading = Nim values of heaps 0..{ $last }
nim-stopped = Stopped short of heap { $upto }: { $reason }
nim-period-proved = Period { $period } from heap { $preperiod }, proved
nim-period-observed = Period { $period } from heap { $preperiod } so far, unproved: it may fail later
nim-period-none = No period is proved
nim-period-label = period { $period }
nim-largest = Largest value { $value }, first at heap { $heap }
nim-zeros = { $count ->
        [one] { $count } heap has
       *[other] { $count } heaps have
    } value 0 (the player to move loses): { $heaps }
nim-no-zeros = No heap has value 0
nim-heap = heap
nim-value = value
nim-table-cut = The table ends at heap { $last }; `--format csv` lists them all.

## Methods

method-sprague-grundy = Sprague-Grundy values
method-misere-sum = Sprague-Grundy values with the rule of misère Nim
method-sieve = a sieve of won and lost heaps
