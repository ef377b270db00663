/* An agent of your own, scored on the paper's 12 levels. Build it against an installed marevo:
 *
 *     cmake -B build && cmake --build build
 *     cc own_agent.c $(pkg-config --cflags --libs marevo) -o own-agent
 */
#include <marevo/marevo.h>
#include <stdio.h>
#include <stdlib.h>

enum { LEVEL_SEEDS = 20 };

/* What the agent keeps between steps. Each episode starts with it zeroed. */
typedef struct memory {
    bool jumping;
} memory;

static bool sees_trouble_ahead(const mv_observation *seen)
{
    mv_sighting actors[MV_MAX_ACTORS];
    for (int i = mv_see_nearby(seen, 3, actors) - 1; i >= 0; i--)
        if (actors[i].kind <= MV_PLANT && actors[i].dx >= 0)
            return true;
    const bool wall = mv_see_scene(seen, 1, 0) || mv_see_scene(seen, 2, 0);
    const bool pit = mv_see_scene_column(seen, 1) >> MV_VIEW_CENTRE == 0;
    return wall || pit;
}

/* Runs right, and holds each jump until it has landed. */
static mv_keys decide(void *self, void *kept, const mv_observation *seen)
{
    (void)self;
    memory *m = kept;
    const mv_seen_mario mario = mv_see_mario(seen);
    m->jumping = mario.may_jump ? sees_trouble_ahead(seen) : m->jumping && !mario.on_ground;
    return MV_KEY_RIGHT | MV_KEY_SPEED | (m->jumping ? MV_KEY_JUMP : 0);
}

int main(void)
{
    const mv_agent agent = {.decide = decide, .memory_size = sizeof(memory), .timeless = true};
    const mv_suite suite = mv_suite_paper();
    const int levels = mv_suite_level_count(&suite);
    double total = 0;
    int wins = 0;
    for (int seed = 0; seed < LEVEL_SEEDS; seed++) {
        mv_outcome outcomes[MV_MAX_LEVELS];
        mv_error error;
        if (mv_suite_play(&suite, &agent, seed, outcomes, &error) != MV_OK) {
            fprintf(stderr, "%s\n", error.message);
            return EXIT_FAILURE;
        }
        total += mv_suite_fitness(&suite, outcomes);
        for (int level = 0; level < levels; level++)
            wins += outcomes[level].ending == MV_WON;
    }
    printf("mean fitness %.1f; won %d of %d levels\n", total / LEVEL_SEEDS, wins,
           LEVEL_SEEDS * levels);
    return EXIT_SUCCESS;
}
