# Episodes, suites, shortcuts, the tasks that play, and the step-by-step environment.
marevo_layer(play USES base parallel game level genome GSL)
