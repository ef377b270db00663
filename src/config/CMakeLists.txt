# Options: their table, defaults and checks, and the public mv_config.
marevo_layer(config USES base level genome play search store GSL)
