/* A search of your own, with marevo doing the playing on every rank. It takes evolve's options:
 *
 *     mpicc hill_climber.c $(pkg-config --cflags --libs marevo-mpi) -o hill-climber
 *     mpirun hill-climber --genome v1 --rules 10 --mutation 0.03
 */
#include <marevo/marevo.h>
#include <marevo/mpi.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 60, GENOMES = 32, SEEDS = 8 };

static mv_error error;

static void check(mv_status status)
{
    if (status != MV_OK) {
        fprintf(stderr, "%s\n", error.message);
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
}

/* Plays all genomes on the round's seeds, and moves the best to the front. Returns its fitness. */
static double keep_best(mv_evaluator *evaluator, const mv_config *config, mv_gene *genes, int round)
{
    static mv_outcome outcomes[GENOMES * SEEDS * MV_MAX_LEVELS];
    int32_t seeds[SEEDS];
    for (int i = 0; i < SEEDS; i++)
        seeds[i] = round * SEEDS + i;
    check(mv_evaluator_play(evaluator, config, genes, GENOMES, seeds, SEEDS, outcomes, &error));

    mv_suite suite;
    check(mv_config_suite(config, &suite, &error));
    const mv_outcome *played = outcomes;
    double fitness[GENOMES] = {0};
    size_t best = 0;
    for (size_t genome = 0; genome < GENOMES; genome++) {
        for (int seed = 0; seed < SEEDS; seed++, played += mv_suite_level_count(&suite))
            fitness[genome] += mv_suite_fitness(&suite, played) / SEEDS;
        best = fitness[genome] > fitness[best] ? genome : best;
    }
    memmove(genes, genes + best * mv_genes_count(config), mv_genes_count(config));
    return fitness[best];
}

static void climb(mv_evaluator *evaluator, int argc, char **argv)
{
    mv_config *config;
    check(mv_config_new(NULL, &config, &error));
    check(mv_config_parse(config, &argc, argv, &error));
    const size_t size = mv_genes_count(config);
    mv_gene *genes = calloc(GENOMES, size);
    check(mv_genes_draw(config, 0, genes, GENOMES, &error));

    for (int round = 1; round <= ROUNDS; round++) {
        printf("# round %d: %.1f\n", round, keep_best(evaluator, config, genes, round));
        for (size_t i = 1; i < GENOMES; i++)
            memcpy(genes + i * size, genes, size);
        check(mv_genes_mutate(config, (uint64_t)round, genes + size, GENOMES - 1, &error));
    }
    mv_genome *best;
    check(mv_genome_new(config, genes, &best, &error));
    check(mv_genome_write(best, stdout, &error));
    mv_genome_free(best);
    free(genes);
    mv_config_free(config);
}

int main(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    mv_evaluator *evaluator;
    check(mv_evaluator_new_mpi(MPI_COMM_WORLD, 1, &evaluator, &error));
    if (rank == 0)
        climb(evaluator, argc, argv);
    else
        check(mv_evaluator_serve(evaluator, &error));
    mv_evaluator_free(evaluator);
    MPI_Finalize();
    return EXIT_SUCCESS;
}
