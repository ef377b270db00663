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
