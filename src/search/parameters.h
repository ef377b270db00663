/* Numbers that only one strategy has a use for. A row here makes an option, with its help, its
 * checks, sweeps over it and its attribute in the run file. The strategy reads its value from the
 * experiment's `parameters`. */
#ifndef MV_SEARCH_PARAMETERS_H
#define MV_SEARCH_PARAMETERS_H

/* A strategy has its bit among its `uses`: one of those of MV_USES_OF_PARAMETERS. */
enum { MV_USES_ES = 1 << 24 };

// clang-format off
/* Its id, the strategy's bit, its name, placeholder, default, least, most and help. */
#define MV_FOR_EACH_PARAMETER(PARAMETER) \
    PARAMETER(NOISE, MV_USES_ES, "noise", "SD", 0.3, 1e-6, 100, "that es adds to each weight, for inputs that vary by 1") \
    PARAMETER(LEARNING_RATE, MV_USES_ES, "learning-rate", "RATE", 0.08, 0, 100, "of es: about the most that a weight moves in a generation") \
    PARAMETER(WEIGHT_DECAY, MV_USES_ES, "weight-decay", "P", 0.002, 0, 1, "the share of each weight that es takes off in a generation") \
    PARAMETER(TRIAL_LENGTH, MV_USES_ES, "trial-length", "CELLS", 128, 80, MV_MAX_LENGTH, "es tries its noise on levels cut to this length, unless --level-seeds or --levels fixes them") \
    PARAMETER(HURT_COST, MV_USES_ES, "hurt-cost", "POINTS", 0, 0, 1e6, "that es adds to --weight-mode while it tries its noise, since a hurt seldom ends a short level")

/* A strategy's own defaults for other options. */
#define MV_FOR_EACH_STRATEGY_DEFAULT(DEFAULT) \
    DEFAULT("es", OPT_MU, "1") \
    DEFAULT("es", OPT_LAMBDA, "256")

#define MV_PARAMETER_ID(id, ...) MV_PARAMETER_##id,
enum { MV_FOR_EACH_PARAMETER(MV_PARAMETER_ID) MV_PARAMETERS };
// clang-format on

#endif
