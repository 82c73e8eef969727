help-formula = Find a rule that says who wins from every position, however large, and prove it
help-claim = Judge this condition, which should hold just where the player to move loses
cli-no-code = there is no rule or automaton to write as code
cli-no-automaton = there is no proved automaton to draw
cli-formula-formats = `--format python` and `--format cpp` give it as a function, and `--format svg` draws the automaton
