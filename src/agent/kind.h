/* A kind of agent, and a genome: the small integers that make one agent of that kind. */
#ifndef MV_AGENT_KIND_H
#define MV_AGENT_KIND_H

#include <stdio.h>

#include "base/error.h"
#include "marevo/agent.h"

typedef int8_t mv_gene;
enum { MV_DONT_CARE = -1, MV_MAX_CONDITIONS = 16, MV_MAX_PATH = 64, MV_NO_RULE = -1 };

typedef struct mv_agent_kind mv_agent_kind;
typedef struct mv_vocabulary mv_vocabulary;

typedef struct mv_genome {
    const mv_agent_kind *kind;
    int rows;
    mv_gene *genes; /* rows x kind->columns */
} mv_genome;

typedef struct mv_point {
    float x, y;
} mv_point;

/* Why an agent made its latest decision. */
typedef struct mv_insight {
    int condition_count;
    int8_t conditions[MV_MAX_CONDITIONS];
    int rule;   /* the row of the genome that fired, from 0, or MV_NO_RULE */
    int action; /* as in the genome's last column, or MV_DONT_CARE if there is none */
    bool has_goal;
    mv_point goal; /* in pixels, as are the points of the path */
    int path_length;
    mv_point path[MV_MAX_PATH];
} mv_insight;

typedef struct mv_agent_operations {
    /* `agent->self` is one block from malloc(), and keeps no pointer into the genes. */
    mv_status (*make)(const mv_genome *genome, mv_agent *agent, mv_error *error);
    void (*explain)(const void *self, const void *memory, mv_insight *insight);

    /* The rest are NULL for a kind with no genes. */
    void (*write)(const mv_genome *genome, FILE *file);
    const char *(*column_name)(const mv_agent_kind *kind, int column);
    /* Values run from 0 to this less 1. In all columns but the last, MV_DONT_CARE is one more. */
    int (*value_count)(const mv_agent_kind *kind, int column);
    /* What a value in the last column means. */
    const char *(*action_name)(const mv_agent_kind *kind, int action);
} mv_agent_operations;

struct mv_agent_kind {
    const char *name;
    int version; /* rises whenever the same genome would play differently */
    int columns;
    int fixed_rows; /* 0 where the user chooses */
    const mv_agent_operations *operations;
    const mv_vocabulary *vocabulary; /* for rule sets */
};

/* Ends with NULL. */
extern const mv_agent_kind *const mv_agent_kinds[];
/* NULL if there is none of that name. */
const mv_agent_kind *mv_agent_kind_named(const char *name);

static inline size_t mv_genome_size(const mv_agent_kind *kind, int rows)
{
    return (size_t)rows * (size_t)kind->columns;
}

/* Whether every gene is in its column's range. */
bool mv_genome_is_valid(const mv_genome *genome);
/* For genomes that were read, which own their genes. */
void mv_genome_free(mv_genome *genome);

/* "hand-" and a vocabulary's name, or a kind with no genes, such as "astar". */
bool mv_genome_is_built_in(const char *name);
mv_status mv_genome_built_in(const char *name, mv_genome *genome, mv_error *error);
/* A table if the name ends in .table, and else a rule set. */
mv_status mv_genome_load(const char *path, mv_genome *genome, mv_error *error);

mv_status mv_agent_make(const mv_genome *genome, mv_agent *agent, mv_error *error);
void mv_agent_free(mv_agent *agent);
/* After a decision by an agent of the given kind. */
void mv_agent_explain(const mv_agent_kind *kind, const mv_agent *agent, const void *memory,
                      mv_insight *insight);

#endif
