# The TCP protocol of 2009, on the public environment.
marevo_layer(serve USES base genome/keys.h config)
