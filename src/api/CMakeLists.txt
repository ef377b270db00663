# The public calls that join a config to the layers above.
marevo_layer(api USES base level genome play search study config replay)
