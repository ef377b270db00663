# Episodes, suites, shortcuts, the evaluator on threads, and the step-by-step environment.
marevo_layer(play USES base game level genome GSL)
