# Encodings: what genes mean, their text and their operators.
marevo_layer(genome USES base sensor planner GSL)
