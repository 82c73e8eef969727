## Proofs

method-checked-proof = a checked proof

## Why a proof is rejected

proof-not-one = the file is not a proof
proof-other-version = it is in version { $found } of the format, and this program reads version { $known }
proof-cut-short = it is cut short: the `end` line is missing or incomplete
proof-other-starts = it is for other rules: the number of starts is { $found } there and { $count } here
proof-claims-nothing = it claims nothing
proof-claims-missing = its claims are not as many as its `end` line says
proof-at-line = line { $line }: { $reason }
proof-bad-line = this line is malformed, repeated or out of place
proof-other-game = it speaks of a game or a start that these rules do not have
proof-claim-not-shown = the result claimed for start { $number } ({ $at }) does not follow from the lines above
proof-no-reply = the move from { $at } to { $to } is not answered
proof-no-good-move = the strategy has no legal move from { $at } to a position that is proved
proof-illegal-move = the strategy moves from { $at } to { $to }, which is not a legal move within the level
proof-bad-ending = at { $at } the opponent can end the game against the claim
proof-stuck = being left without a move at { $at } goes against the claim
proof-zone-needs-used = the zone holds only once { $at } is used
proof-used-twice = { $at } is used twice
proof-unpaired = the opponent can move to { $at }, which has no partner
proof-bad-forest = the links do not make the ring or the tree that they should
proof-wrong-form = the rules do not have the form that this certificate needs
proof-wrong-value = the value of { $at } is not what its moves give
proof-too-few-values = the value of heap { $at } is needed and not given
proof-breaks-pattern = the value of heap { $at } does not fit the period or the formula
proof-endless = play can come back to { $at }
