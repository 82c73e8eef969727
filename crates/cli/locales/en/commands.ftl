## check, table, explain and play

help-check = Restate the rules in words, and list the first legal moves
help-table = Draw the strip or grid of won and lost starts
help-explain = Show the winning strategy from one start
help-depth = Stop the tree after so many moves, counting both players' [default: the end of the game]
help-play = Play against the solver
help-as = Your player's name, or 1 or 2 [default: the one who moves first]
cli-bad-depth = write a whole number of moves, such as 4
cli-first-of-starts = the rules have { $count } starts, and this is the first; `--start` chooses another
cli-no-such-player = there is no player `{ $name }`; there are { $first } and { $second }
cli-play-input-twice = the moves come from standard input, so the rules cannot
help-output = Write to this file in place of standard output

## grundy and checkpoints

help-grundy = List the nim (Sprague-Grundy) values of single heaps, and prove their period
help-upto = The last heap, such as 5000, 1e18 or 2**20-1 [default: { $heap }]
help-grundy-summary = Leave out the values one by one
help-checkpoint = Save the work in this file now and then, and go on from it if it exists
cli-bad-upto = write a whole number from 0 to { $most }, such as 5000, 1e18 or 2**20-1
cli-no-summary = the format `{ $format }` has no summary; `--summary` goes with text and JSON
cli-checkpoint-not-a-file = `{ $path }` cannot hold a checkpoint: name an ordinary file

## Proofs

help-proof = Write a proof of the winners to this file; the limits count anew for it
help-verify = Check a proof against the rules' own legal moves, and print what it proves
help-proof-file = A file written by `solve --proof`, or `-` for standard input
cli-proof-not-a-file = `{ $path }` is not a file; `--proof` needs the name of one
cli-proof-would-overwrite = `{ $path }` is not a proof, so it is not written over; name another file
cli-proof-not-named = name the rules and then the proof: `lastmove verify FILE PROOF`
cli-proof-input-twice = the rules and the proof cannot both come from standard input
cli-proof-written = The proof of { $count ->
        [one] 1 start
       *[other] { $count } starts
    } is in `{ $path }`.
cli-proof-not-written = no start has a certificate, so `{ $path }` was not written
cli-proof-lacks-starts = { $count ->
        [one] 1 settled start has
       *[other] { $count } settled starts have
    } no certificate: { $reason }
cli-proof-no-form = the method that settled them has none for these rules
cli-proof-accepted = The proof is accepted. Starts proved: { $count } of { $total }.
cli-proof-rejected = the proof is rejected: { $reason }
