# The world, one step of it, and the observation. A step allocates nothing.
marevo_layer(game USES base)
