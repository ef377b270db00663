/* A decision in three parts, of which only the middle one depends on the genes. So genomes can
 * share the other two. */
#ifndef MV_GENOME_DECISION_H
#define MV_GENOME_DECISION_H

#include "genome/encoding.h"

enum { MV_MOST_SHARED_ACTIONS = 33 }; /* all sets of keys, and MV_DONT_CARE */

struct mv_decision_parts {
    size_t memory_size;    /* kept from step to step */
    size_t workspace_size; /* zeroed at first; carries nothing that a decision depends on */
    size_t compiled_size;  /* of a genome, a multiple of 16 */
    void (*compile)(const mv_genome *genome, void *compiled);

    mv_situation (*sense)(void *workspace, void *memory, const mv_observation *seen);
    int (*choose)(const void *compiled, mv_situation situation);
    mv_keys (*act)(void *workspace, void *memory, const mv_observation *seen, int action);
};

#endif
