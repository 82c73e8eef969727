## Help

help-about = Solves two-player combinatorial games: write the rules, learn who wins and why
help-after = `lastmove FILE` is `lastmove solve FILE`. Try `lastmove prohibitions`, or `lastmove examples` for more.
help-lang = The language of the output [default: the system's]
help-solve = Say who wins from each start, and answer the rules' questions
help-examples = List the built-in games, or print the rules of one
help-example-name = The game whose rules to print
help-file = A rules file, `-` for standard input, or the name of a built-in example
help-heading-rules = Rules
help-heading-limits = Limits
help-set = Replace a `let` constant
help-statement = Replace the `{ $keyword }` lines; may be repeated
help-max-time = Stop after so many seconds; 0 is never [default: { $seconds }]
help-max-memory = Use at most this much memory, such as 500M or 4G [default: half of the machine's]
help-threads = Use at most so many threads [default: all cores]
help-json = Print one JSON object
help-format = The format of the output
help-summary = Leave out the starts one by one
help-losing = List the starts that the first player loses
help-all-moves = List every winning first move
help-starts = Read one position a line from this file (`-` for standard input), and print one winner a line
help-stats = Add the positions searched and the longest line met

## The argument parser's own words

help-heading-usage = Usage
help-heading-commands = Commands
help-heading-operands = Arguments
help-heading-options = Options
help-usage = lastmove <COMMAND> [OPTIONS]
help-usage-of = lastmove { $name }{ $operands } [OPTIONS]
help-help = Print this help
help-help-command = Print the help of a command
help-version = Print the version
help-completions = Print a script that completes commands in a shell
help-shell = The shell
help-choices = { $help } [one of: { $choices }]
help-value-name = { $name }
cli-value-missing = `{ $argument }` needs a value
cli-value-unexpected = `{ $argument }` cannot take the value `{ $value }`
cli-bad-value = invalid value `{ $value }` for `{ $argument }`: { $advice }
cli-choose-from = choose one of { $choices }
cli-unknown-argument = unexpected argument `{ $argument }`
cli-unknown-command = there is no command, file or example `{ $name }`
cli-command-missing = a command or a rules file is needed
cli-argument-missing = `{ $argument }` is needed
cli-conflict = `{ $argument }` cannot be used with `{ $other }`
cli-not-unicode = an argument is not valid Unicode text
cli-bad-arguments = the arguments cannot be read
cli-similar = did you mean `{ $similar }`?
cli-see-help = `--help` lists what can be given

## Errors

cli-error = error
cli-warning = warning
cli-no-rules = no rules were given: name a file, or use `--start` and `--moves`
cli-no-such-file = there is no file `{ $path }`; `lastmove examples` lists the built-in games
cli-cannot-read = cannot read `{ $path }`: { $reason }
cli-cannot-write = cannot write `{ $path }`: { $reason }
cli-saved-aside = cannot replace `{ $path }`, which another program may have open ({ $reason }). The new contents are in `{ $aside }`
cli-cannot-print = cannot write the output: { $reason }
cli-output-is-input = `--output` would overwrite { $path }, which this command also uses
cli-output-not-a-file = `--output` needs a file's name, and { $path } is a folder
cli-input-too-large = `{ $path }` is larger than { $megabytes } MB, which is the limit
cli-input-twice = the rules and the starts cannot both come from standard input
cli-no-such-example = there is no example `{ $name }`; there are { $names }
cli-bad-set = write it as NAME=VALUE, such as N=41
cli-bad-seconds = write a number of seconds, such as 90 or 0.5
cli-bad-size = write a size above zero, such as 500M or 4G
cli-bad-threads = write a whole number from 1 to { $most }
cli-stopped = stopped: { $reason }; what is shown is settled, and the rest is unknown
cli-raise-time = `--max-time SECONDS` gives it longer, and `--max-time 0` no limit
cli-raise-memory = `--max-memory SIZE` gives it more
cli-working = working
