/* An encoding says what a genome's genes mean, and makes agents of them. */
#ifndef MV_GENOME_ENCODING_H
#define MV_GENOME_ENCODING_H

#include "base/error.h"
#include "marevo/genome.h"
#include "planner/route.h"
#include "sensor/built_in.h"
#include "sensor/condition.h"

enum { MV_DONT_CARE = -1, MV_NO_RULE = -1 };

typedef struct mv_encoding mv_encoding;
typedef struct mv_vocabulary mv_vocabulary;
typedef struct mv_reflex_vocabulary mv_reflex_vocabulary;
typedef struct mv_rule_format mv_rule_format;
typedef struct mv_extension mv_extension;
typedef struct mv_decision_parts mv_decision_parts;
typedef struct mv_operators mv_operators;

struct mv_genome {
    const mv_encoding *encoding;
    int rows;
    mv_gene *genes; /* rows x encoding->columns */
};

/* Why an agent made its latest decision. */
typedef struct mv_decision_trace {
    int condition_count;
    mv_readings readings;
    int rule;   /* the row of the genome that matched, from 0, or MV_NO_RULE */
    int action; /* as in the genome's last column, or MV_DONT_CARE if there is none */
    mv_route route;
} mv_decision_trace;

typedef struct mv_encoding_operations {
    /* `agent->self` is one block from malloc(). It borrows the encoding, but not the genes. */
    mv_status (*make)(const mv_genome *genome, mv_agent *agent, mv_error *error);
    void (*explain)(const void *self, const void *memory, mv_decision_trace *trace); /* or NULL */

    /* The rest are NULL for an encoding with no genes. */

    const char *(*column_name)(const mv_encoding *encoding, int column);
    /* Values run from 0 to this less 1. In all columns but the last, MV_DONT_CARE is one more.
     * Of reflex rules, only the last column may be asked about. */
    int (*value_count)(const mv_encoding *encoding, int column);
    /* What a value in the last column means. */
    const char *(*action_name)(const mv_encoding *encoding, int action);
    /* In place of the check by value_count(); may be NULL. */
    mv_status (*check)(const mv_genome *genome, mv_error *error);
    /* For timeless agents whose decisions come apart so; may be NULL. */
    mv_decision_parts (*parts)(const mv_encoding *encoding, int rows);

    const mv_operators *operators;                 /* that draw and vary it */
    unsigned (*uses)(const mv_encoding *encoding); /* the options that it needs, as MV_USES_ bits */
    void (*write)(const mv_genome *genome, FILE *file);
    const char *file_ending; /* of what that writes */
    /* Fills genes that play the same, of another encoding with these operations. If it is NULL,
     * only the same encoding fits. */
    mv_status (*fit)(const mv_genome *from, const mv_genome *to, mv_error *error);
    bool is_opaque;         /* its rows cannot be read as rules or entries */
    bool is_stored_as_text; /* a run file keeps what write() makes of its champion, too */
} mv_encoding_operations;

/* Lets a genome of floats take steps in units that suit it, as a search adds noise and follows it.
 */
typedef struct mv_calibration {
    /* From the readings of ordinary play. `statistics` is zeros, with a float for each row. */
    void (*measure)(const mv_encoding *encoding, const mv_readings *steps, int count,
                    float *statistics);
    /* Turns a step in those units into the change of each row. */
    void (*apply)(const mv_encoding *encoding, const float *statistics, float *step);
} mv_calibration;

struct mv_encoding {
    const char *name;
    int version; /* rises whenever the same genome would play differently */
    int columns;
    int fixed_rows; /* 0 where the user chooses */
    const mv_encoding_operations *operations;
    const mv_rule_format *rule_format; /* NULL unless it is a list of rules */
    mv_extension *extension; /* for one that was made at run time, and is counted by its holders */
    bool plans;              /* its reflex rules are hybrid */
    bool is_floats;          /* each row is the bytes of a float */
    const mv_calibration *calibration; /* may be NULL */

    /* These tell the kinds apart, and are for this folder alone. */
    const mv_vocabulary *vocabulary; /* v1 to v3 */
    const mv_reflex_vocabulary *reflex;
    const mv_genome_type *type; /* those of genome/policy */
    bool has_layers;
};

/* Whoever keeps an encoding holds it. These do nothing to NULL, or to one that is compiled in. */
const mv_encoding *mv_encoding_hold(const mv_encoding *encoding);
void mv_encoding_release(const mv_encoding *encoding);

static inline size_t mv_genome_size(const mv_encoding *encoding, int rows)
{
    return (size_t)rows * (size_t)encoding->columns;
}

/* The rows that can be read as rules or entries; 0 if there are none. */
static inline int mv_genome_rule_count(const mv_genome *genome)
{
    return genome->encoding->operations->is_opaque ? 0 : genome->rows;
}

/* The reflex vocabulary that it senses and acts by, or NULL. */
const mv_reflex_vocabulary *mv_encoding_senses(const mv_encoding *encoding);
/* Refuses one whose sensors or genome are only described, since their plug-in is not loaded. */
mv_status mv_encoding_check_playable(const mv_encoding *encoding, mv_error *error);

/* Fills `to`, which has its encoding and its rows, with genes that play as `from` does. */
mv_status mv_genome_convert(const mv_genome *from, const mv_genome *to, mv_error *error);
/* Refuses a gene that is out of its column's range, by row and column. `error` may be NULL. */
mv_status mv_genome_check(const mv_genome *genome, mv_error *error);
/* For genomes that own their genes, and hold their encoding. */
void mv_genome_clear(mv_genome *genome);

/* An agent that borrows the genome's encoding. Release it with free(agent->self). */
static inline mv_status mv_agent_borrow(const mv_genome *genome, mv_agent *agent, mv_error *error)
{
    return genome->encoding->operations->make(genome, agent, error);
}

/* After a decision by such an agent. */
void mv_agent_explain(const mv_encoding *encoding, const mv_agent *agent, const void *memory,
                      mv_decision_trace *trace);

#endif
