# The public calls that join a config to genomes, evaluators and searches.
marevo_layer(api USES base genome play search config)
