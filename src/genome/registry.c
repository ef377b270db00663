#include "genome/registry.h"

#include <string.h>

#include "base/text.h"
#include "genome/policy/policy.h"
#include "genome/reflex/genes.h"
#include "genome/table.h"

extern const mv_encoding mv_v1_encoding, mv_v2_encoding, mv_v3_encoding, mv_network_encoding,
    mv_astar_encoding;

const mv_encoding *const mv_encodings[] = {
    &mv_v1_encoding,      &mv_v2_encoding,     &mv_v3_encoding,
    &mv_table_encoding,   &mv_reflex_encoding, &mv_hybrid_encoding,
    &mv_network_encoding, &mv_astar_encoding,  NULL};

const mv_encoding *mv_encoding_named(const char *name)
{
    const mv_encoding *const *encoding = mv_encodings;
    while (*encoding && !mv_text_same((*encoding)->name, name))
        encoding++;
    return *encoding;
}

bool mv_genome_is_file(const char *genome)
{
    return strpbrk(genome, "./");
}

const mv_encoding *mv_encoding_family(const char *genome)
{
    const mv_encoding *named = mv_encoding_named(genome);
    if (named && named->operations->operators)
        return named;
    return mv_genome_is_file(genome) ? &mv_reflex_encoding : &mv_plugin_encoding;
}

mv_status mv_encoding_load(const char *genome, const int *layers, int layer_count,
                           mv_vocabulary_request request, const mv_encoding **encoding,
                           mv_error *error)
{
    const mv_encoding *family = mv_encoding_family(genome);
    if (family->operations == &mv_policy_operations)
        return mv_policy_load(genome, layers, family->has_layers ? layer_count : 0, &request,
                              encoding, error);
    request.path = mv_genome_is_file(genome) ? genome : NULL;
    request.is_hybrid = family->plans;
    return mv_vocabulary_load(&request, encoding, error);
}
