#include "search/champion.h"

#include <math.h>

mv_champion mv_champion_vacant(mv_gene *genes)
{
    mv_champion champion = {.validation = NAN, .genes = genes};
    for (int i = 0; i < MV_TEST_SEEDS; i++)
        champion.test[i] = NAN;
    return champion;
}

void mv_champion_challenge(mv_champion *champion, int generation, double validation,
                           const mv_gene *genes, size_t genome_size)
{
    if (isnan(champion->validation) || validation > champion->validation) {
        champion->generation = generation;
        champion->validation = validation;
        memcpy(champion->genes, genes, genome_size);
    }
}
