# Generating, reading and printing levels.
marevo_layer(level USES base game)
