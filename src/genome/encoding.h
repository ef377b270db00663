/* An encoding says what a genome's genes mean, and makes agents of them. */
#ifndef MV_GENOME_ENCODING_H
#define MV_GENOME_ENCODING_H

#include "base/error.h"
#include "marevo/genome.h"
#include "planner/route.h"
#include "sensor/condition.h"

enum { MV_DONT_CARE = -1, MV_NO_RULE = -1 };

typedef struct mv_encoding mv_encoding;
typedef struct mv_vocabulary mv_vocabulary;

struct mv_genome {
    const mv_encoding *encoding;
    int rows;
    mv_gene *genes; /* rows x encoding->columns */
};

/* Why an agent made its latest decision. */
typedef struct mv_decision_trace {
    int condition_count;
    int8_t conditions[MV_MAX_CONDITIONS];
    int rule;   /* the row of the genome that fired, from 0, or MV_NO_RULE */
    int action; /* as in the genome's last column, or MV_DONT_CARE if there is none */
    mv_route route;
} mv_decision_trace;

typedef struct mv_encoding_operations {
    /* `agent->self` is one block from malloc(), and keeps no pointer into the genes. */
    mv_status (*make)(const mv_genome *genome, mv_agent *agent, mv_error *error);
    void (*explain)(const void *self, const void *memory, mv_decision_trace *trace);

    /* The rest are NULL for an encoding with no genes. */

    const char *(*column_name)(const mv_encoding *encoding, int column);
    /* Values run from 0 to this less 1. In all columns but the last, MV_DONT_CARE is one more. */
    int (*value_count)(const mv_encoding *encoding, int column);
    /* What a value in the last column means. */
    const char *(*action_name)(const mv_encoding *encoding, int action);
} mv_encoding_operations;

struct mv_encoding {
    const char *name;
    int version; /* rises whenever the same genome would play differently */
    int columns;
    int fixed_rows; /* 0 where the user chooses */
    const mv_encoding_operations *operations;
    const mv_vocabulary *vocabulary; /* for rule sets */
};

static inline size_t mv_genome_size(const mv_encoding *encoding, int rows)
{
    return (size_t)rows * (size_t)encoding->columns;
}

/* Refuses a gene that is out of its column's range, by row and column. `error` may be NULL. */
mv_status mv_genome_check(const mv_genome *genome, mv_error *error);
/* For genomes that were read, which own their genes. */
void mv_genome_clear(mv_genome *genome);

/* After a decision by an agent of the given encoding. */
void mv_agent_explain(const mv_encoding *encoding, const mv_agent *agent, const void *memory,
                      mv_decision_trace *trace);

#endif
