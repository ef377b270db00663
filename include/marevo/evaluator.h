/* Playing many episodes: serially, on threads, or by marevo/mpi.h on many processes. Who plays
 * what never changes an outcome. */
#ifndef MAREVO_EVALUATOR_H
#define MAREVO_EVALUATOR_H

#include "marevo/genome.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mv_evaluator mv_evaluator;

enum {
    MV_MAX_THREADS = 1024,
    MV_MAX_BATCH_EPISODES = 10000000, /* in one call */
    MV_DECISION_LIMIT_MS = 40,        /* the competition's */
};

/* The caller's thread is one of `threads`, so 1 starts none. 0 takes the cores that the process is
 * allowed; but under mpirun or srun it takes SLURM's --cpus-per-task, or else 1. */
mv_status mv_evaluator_new(int threads, mv_evaluator **evaluator, mv_error *error);
void mv_evaluator_free(mv_evaluator *evaluator);

/* Its processes, and the threads of each; 0 for NULL. */
int mv_evaluator_ranks(const mv_evaluator *evaluator);
int mv_evaluator_threads(const mv_evaluator *evaluator);

typedef bool mv_stop_callback(void *context);
/* Asked every few thousand steps, on the thread that called the library. True ends the call under
 * way with MV_STOPPED, on whichever rank it is said. The callback may be NULL. */
void mv_evaluator_on_stop(mv_evaluator *evaluator, mv_stop_callback *callback, void *context);

/* Told when other ranks have been silent for long. */
void mv_evaluator_on_warning(mv_evaluator *evaluator, mv_warning_callback *callback, void *context);

/* A stop callback whose context is an int that another thread or a signal handler sets to 1. */
bool mv_stop_if_set(void *flag);

/* Plays each genome of a population on the config's levels of each seed. `outcomes` is indexed
 * [genome][seed][level]. */
mv_status mv_evaluator_play(mv_evaluator *evaluator, const mv_config *config, const mv_gene *genes,
                            int genome_count, const int32_t *level_seeds, int seed_count,
                            mv_outcome *outcomes, mv_error *error);
/* The same for one genome of any encoding and size. */
mv_status mv_evaluator_play_genome(mv_evaluator *evaluator, const mv_config *config,
                                   const mv_genome *genome, const int32_t *level_seeds,
                                   int seed_count, mv_outcome *outcomes, mv_error *error);

/* How an episode was played. Like an outcome, it never depends on who played it. */
typedef struct mv_behaviour {
    int32_t jumps; /* from the ground or from a wall */
    int32_t air_steps;
    float mean_height; /* of his feet over the level's bottom, in pixels */
    int64_t nodes;     /* searched by v3, hybrid rules or astar */
} mv_behaviour;

typedef struct mv_result {
    double fitness;
    mv_outcome outcome;
    mv_behaviour behaviour;
} mv_result;

/* The two calls above, with more to say of each episode. */
mv_status mv_evaluator_results(mv_evaluator *evaluator, const mv_config *config,
                               const mv_gene *genes, int genome_count, const int32_t *level_seeds,
                               int seed_count, mv_result *results, mv_error *error);
mv_status mv_evaluator_genome_results(mv_evaluator *evaluator, const mv_config *config,
                                      const mv_genome *genome, const int32_t *level_seeds,
                                      int seed_count, mv_result *results, mv_error *error);

/* Times are in seconds. All but the mean are good to 3%. */
typedef struct mv_decision_times {
    int64_t decisions, over_limit;
    double least, mean, median, most;
} mv_decision_times;

/* Between these two, the two calls above time each decision, and so skip no cycles. */
mv_status mv_evaluator_start_timing(mv_evaluator *evaluator, mv_error *error);
mv_status mv_evaluator_end_timing(mv_evaluator *evaluator, mv_decision_times *times,
                                  mv_error *error);

#ifdef __cplusplus
}
#endif

#endif
