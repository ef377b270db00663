# What rules can sense, from the public observation alone.
marevo_layer(sensor USES base)
