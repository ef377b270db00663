/* The one table of options. It drives parsing, --help, range checks, sweeps and the attributes of
 * a run file. */
#ifndef MV_CONFIG_OPTIONS_H
#define MV_CONFIG_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"
#include "config/option_id.h"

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
    FOR_SENSORS = 1 << 11,
    FOR_LOSSES = 1 << 12,
    FOR_JUDGE = 1 << 13,
    FOR_FILES = 1 << 20, /* what only marevo writes into an option file */
};

typedef enum mv_option_type {
    TYPE_FLAG,     /* bool; takes no value, but may be given one after = */
    TYPE_SWITCH,   /* bool */
    TYPE_INT,      /* int, which may have names */
    TYPE_LONG,     /* int64_t */
    TYPE_REAL,     /* double; a name, if it has one, stands for -1 */
    TYPE_DURATION, /* double, in seconds */
    TYPE_CHOICE,   /* int: the index of a name */
    TYPE_INT_LIST, /* an int count, and after it room for `capacity` ints */
    TYPE_KEYS,     /* mv_keys */
    TYPE_MEASURES, /* mv_measures */
    TYPE_SEEDS,    /* mv_seed_list */
    TYPE_TEXT,     /* const char * */
    TYPE_GENOME,   /* const char *: one of its names, or a path */
} mv_option_type;

enum {
    STORED = 1,     /* an attribute of the run file, which a resume may not change */
    IS_LIST = 2,    /* its commas are its own, so a sweep does not split it */
    NO_DEFAULT = 4, /* the help says what happens without it */
    OF_SUITE = 8,   /* an agent from a run file brings its run's value along */
    NO_VALUE = 16,  /* until it is given */
    OPTIONAL = NO_DEFAULT | NO_VALUE,
    IF_SET = 32, /* it is stored only if it was given; a file without it implies that it was not */
    IS_BUDGET = 128,       /* a run has one of these, which a resume may raise */
    OF_SWEEPS_ALONE = 256, /* it is stored in a sweep's folder, and not in the runs */
    OF_GENERATOR = 512,    /* a list of levels has no use for it */
    NAMES_LEVELS = 1024,
};

typedef struct option_row {
    const char *name;
    const char *argument; /* its placeholder in the help; names stand for themselves */
    const char *help;
    const char *section; /* the heading that this option and those after it are listed under */
    mv_option_type type;
    size_t offset; /* in `settings` */
    unsigned commands;
    unsigned flags;
    unsigned needs; /* MV_USES_ bits that the genome and the strategy must have */
    double least, most;
    int capacity;
    const char *const *names;          /* ends with NULL */
    const char *(*name_of)(int index); /* where the names come from a registry */
} mv_option;

extern const mv_option mv_options[OPTION_COUNT];

/* When one option has a value, another has a different default. Later rows win. */
typedef struct mv_implied_default {
    mv_option_id when;
    const char *is;
    mv_option_id then;
    const char *defaults_to;
    /* A sweep keeps the defaults that it began with. These count through the values of "defaults".
     */
    int since, before; /* the second is 0 for a row that still holds */
} mv_implied_default;

/* Ends with NO_OPTION. */
extern const mv_implied_default mv_implied_defaults[];

/* A command's own default for an option, or NULL. `command` is its bit. */
const char *mv_option_default_for(mv_option_id id, unsigned command);
/* The bit of the command of that name, or 0. */
unsigned mv_command_bit(const char *name);

/* NULL past the last name. */
const char *mv_option_value_name(const mv_option *o, int index);
/* Refuses a name that the command lacks, and suggests the nearest. */
mv_status mv_option_find(const char *name, unsigned command, mv_option_id *id, mv_error *error);

#endif
