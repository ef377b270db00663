#include "search/champion.h"

#include <math.h>
#include <stdlib.h>

mv_champion mv_champion_vacant(size_t genome_size, int test_count)
{
    const size_t before_test = genome_size / sizeof(double) + 1;
    const int count = mv_max(test_count, 1);
    double *block = calloc(before_test + (size_t)count, sizeof *block);
    if (!block)
        return (mv_champion){0};
    for (int i = 0; i < count; i++)
        block[before_test + (size_t)i] = NAN;
    return (mv_champion){0, NAN, count, block + before_test, (mv_gene *)block};
}

mv_status mv_members_init(mv_members *members, int count, int measure_count, mv_error *error)
{
    const size_t values = (size_t)count * (size_t)(1 + measure_count);
    free(members->validation);
    double *block = calloc(values + (size_t)count, sizeof *block);
    *members =
        block ? (mv_members){count, measure_count, block, block + count, (int8_t *)(block + values)}
              : (mv_members){0};
    return block ? MV_OK : MV_NO_MEMORY(error);
}

void mv_champion_free(mv_champion *champion)
{
    free(champion->genes);
    free(champion->members.validation);
}

bool mv_champion_yields_to(const mv_champion *champion, double validation)
{
    return isnan(champion->validation) || validation > champion->validation;
}

void mv_champion_crown(mv_champion *champion, int generation, double validation,
                       const mv_gene *genes, size_t genome_size)
{
    champion->generation = generation;
    champion->validation = validation;
    memcpy(champion->genes, genes, genome_size);
}
