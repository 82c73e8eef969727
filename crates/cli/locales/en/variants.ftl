help-variants = Make variants of an exam task, with statements in prose and a key
help-vary = A `let` constant and its values, as in "N in 70..150". May be repeated
help-variants-count = How many variants to make (by default { $count })
help-variants-seed = Another number gives other variants
help-solutions = Add worked solutions, with the table and the trees
cli-no-statements = the variants have no statements: { $reason }{ $line }
