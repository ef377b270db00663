#include "search/champion.h"

#include <math.h>

mv_champion mv_champion_vacant(mv_gene *genes)
{
    mv_champion champion = {.validation = NAN, .genes = genes};
    for (int i = 0; i < MV_TEST_SEEDS; i++)
        champion.test[i] = NAN;
    return champion;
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
