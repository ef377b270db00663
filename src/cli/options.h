/* The one table of options. It drives parsing, --help, range checks, sweeps and the attributes of
 * a run file. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "store/run_file.h"

/* Commands, as bits. */
enum {
    FOR_EVOLVE = 1 << 0,
    FOR_SWEEP = 1 << 1,
    FOR_EVALUATE = 1 << 2,
    FOR_LEARN = 1 << 3,
    FOR_RULES = 1 << 4,
    FOR_REPLAY = 1 << 5,
    FOR_INFO = 1 << 6,
    FOR_SERVE = 1 << 7,
    FOR_LEVEL = 1 << 8,
    FOR_TRACE = 1 << 9,
    FOR_BENCH = 1 << 10,
};

typedef enum option_id {
    OPT_GENOME,
    OPT_RULES,
    OPT_DONT_CARE,
    OPT_ALLOWED_KEYS,
    OPT_START_FROM,

    OPT_STRATEGY,
    OPT_MU,
    OPT_LAMBDA,

    OPT_MUTATION,
    OPT_ACTION_MUTATION,
    OPT_CROSSOVER,
    OPT_REORDER,
    OPT_SWAP_SHARE,
    OPT_SWAPS,

    OPT_GENERATIONS,
    OPT_EVALUATIONS,
    OPT_MAX_TIME,

    OPT_SUITE,
    OPT_EDITION,
    OPT_DIFFICULTIES,
    OPT_TYPES,
    OPT_DIFFICULTY,
    OPT_TYPE,
    OPT_LENGTH,
    OPT_TIME_LIMIT,
    OPT_MODE,
    OPT_CREATURES,
    OPT_SEEDS_PER_GENERATION,
    OPT_LEVEL_SEEDS,
    OPT_LEVEL_SEED,

    OPT_WEIGHT_DISTANCE,
    OPT_WEIGHT_WIN,
    OPT_WEIGHT_MODE,
    OPT_WEIGHT_TIME,
    OPT_WEIGHT_DEATH,
    OPT_WEIGHT_KILLS,
    OPT_WEIGHT_STOMP_KILLS,
    OPT_WEIGHT_FIRE_KILLS,
    OPT_WEIGHT_SHELL_KILLS,

    OPT_REPEATS,
    OPT_CELLS,
    OPT_SHARE,
    OPT_DRY_RUN,

    OPT_SEED,
    OPT_OUT,
    OPT_RESUME,
    OPT_FORCE,
    OPT_SAVE_POPULATION,
    OPT_GENERATION,
    OPT_AGENT,
    OPT_KEYS,
    OPT_VIEW,
    OPT_EXPLAIN,
    OPT_PRUNE,
    OPT_HOST,
    OPT_PORT,
    OPT_IDLE_TIME,
    OPT_LEVEL_FORMAT,
    OPT_TABLE_FORMAT,
    OPT_SHORTCUTS,
    OPT_PROGRESS,
    OPT_CONFIG,

    OPTION_COUNT,
    NO_OPTION = -1,
} option_id;

typedef enum option_type {
    TYPE_FLAG,     /* bool; takes no value, but may be given one after = */
    TYPE_SWITCH,   /* bool */
    TYPE_INT,      /* int, which may have names */
    TYPE_LONG,     /* int64_t */
    TYPE_REAL,     /* double */
    TYPE_DURATION, /* double, in seconds */
    TYPE_CHOICE,   /* int: the index of a name */
    TYPE_INT_LIST, /* an int count, and after it room for `capacity` ints */
    TYPE_KEYS,     /* mv_keys */
    TYPE_SEEDS,    /* mv_seed_list */
    TYPE_TEXT,     /* const char * */
} option_type;

enum {
    STORED = 1,     /* an attribute of the run file, which a resume may not change */
    IS_LIST = 2,    /* its commas are its own, so a sweep does not split it */
    NO_DEFAULT = 4, /* the help says what happens without it */
    OF_SUITE = 8,   /* an agent from a run file brings its run's value along */
};

typedef struct option_row {
    const char *name;
    const char *argument; /* its placeholder in the help; names stand for themselves */
    const char *help;
    const char *section; /* the heading that this option and those after it are listed under */
    option_type type;
    size_t offset; /* in `settings` */
    unsigned commands;
    unsigned flags;
    unsigned needs; /* an MV_USES_ bit that the genome must have */
    double least, most;
    int capacity;
    const char *const *names;          /* ends with NULL */
    const char *(*name_of)(int index); /* where the names come from a registry */
} option;

extern const option options[OPTION_COUNT];

/* When one option has a value, another has a different default. Later rows win. */
typedef struct implied_default {
    option_id when;
    const char *is;
    option_id then;
    const char *defaults_to;
} implied_default;

/* Ends with NO_OPTION. */
extern const implied_default implied_defaults[];

/* NULL past the last name. */
const char *option_value_name(const option *o, int index);
/* Refuses a name that the command lacks, and suggests the nearest. */
mv_status option_find(const char *name, unsigned command, option_id *id, mv_error *error);

#endif
