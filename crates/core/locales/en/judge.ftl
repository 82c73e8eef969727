## A judge's input

no-input = the rules have no `input` line, which says how a test is written
input-not-given = `{ $name }` is read from a judge's input, and has no value here
input-not-given-help = give the input to `lastmove judge`, or one value with `--set { $name }=...`
one-start-for-each-test = each test has one start, so there can be one `start` line, without `for`
bad-field-size = the size of `{ $name }` would be { $size }, but a field has from 0 to { $limit } items
no-test-count = the input must begin with the number of tests
input-is-empty = the input is empty
input-ends-early = the input ends here, but test { $test } still lacks `{ $name }`
input-not-a-number = `{ $name }` of test { $test } must be a whole number of up to 63 bits, not `{ $word }`
input-goes-on = the input goes on after its last test, number { $count }
input-lacks-end = the input ends here, without the last line `{ $words }`
test-has-no-answer = test { $test } has no answer: its game is over before the first move, it fails the `if` of `start`, or a draw leaves its output without a value

## Data from a file

data-not-a-number = `{ $word }` is not a whole number of up to 63 bits, as the other cells are
data-uneven-rows = the number of cells is { $count } in this row, but { $width } in the first

## Stress tests

no-tests-made = no test that has an answer can be made from these ranges
fault-on-test = this happened on the test `{ $input }`; narrow the ranges of `input`, or put an `if` on `start` to leave such tests out
stress-passed = { $count ->
    [one] No difference on { $count } test.
   *[other] No difference on { $count } tests.
}
stress-skipped = Left out, as the rules gave no answer or none in time: { $count }.
stress-input = The program differs from the rules on this input:
stress-expected = The rules answer:
stress-got = The program printed:
stress-got-nothing = The program printed nothing.
stress-failed = The program failed:
