#include "genome/registry.h"

#include "base/text.h"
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
