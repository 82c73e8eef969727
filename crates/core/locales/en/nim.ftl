## Checkpoints

checkpoint-foreign = this file is not a lastmove checkpoint
checkpoint-version = the checkpoint has format version { $found }, and this lastmove reads version { $known }
checkpoint-damaged = the checkpoint is damaged or cut short
checkpoint-other-kind = the checkpoint was made by another kind of work
checkpoint-other-rules = the checkpoint was made for other rules
checkpoint-help = it was left as it is; name another file, or delete this one to start afresh

## Rules that have no nim values

nim-cycle = there are no nim values: play can come back to a heap of { $heap }, so it need not end
nim-endless = there are no nim values: the heap can keep growing, and no end of play was found
nim-endless-help = bound the heaps with `numbers`, or end the game with `win`

## Methods

method-sprague-grundy = Sprague-Grundy values
method-misere-sum = Sprague-Grundy values with the rule of misère Nim
method-sieve = a sieve of won and lost heaps
