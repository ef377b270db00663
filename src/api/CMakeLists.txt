# The public calls that join a config to the layers above.
marevo_layer(api USES base parallel level genome play search study judge store config replay run sweep)
