/* One agent playing one level. */
#ifndef MV_PLAY_EPISODE_H
#define MV_PLAY_EPISODE_H

#include "base/error.h"
#include "base/memo.h"
#include "level/start.h"
#include "marevo/evaluator.h"
#include "parallel/map.h"
#include "play/cycle.h"

/* Starts as {0}, and may be begun again and again. */
typedef struct mv_episode {
    mv_world *world;
    int world_capacity;
    mv_agent agent;
    void *memory; /* the agent's */
    void *cycle_room;
    size_t memory_capacity;
    int steps;
    int steps_skipped; /* of those */
    float furthest;
    /* Set these two after the beginning. With a memo, a planner's route cannot be explained. */
    bool is_tallied;
    mv_memo *memo;

    mv_tally tally;
    mv_error failure; /* the agent's own; empty if there is none */
} mv_episode;

/* Copies `start` and makes the first step, in which no key is held. Borrows the agent's self. */
mv_status mv_episode_begin(mv_episode *episode, const mv_world *start, const mv_agent *agent,
                           mv_error *error);
/* The same, on a level generated for this episode alone. */
mv_status mv_episode_begin_anew(mv_episode *episode, const mv_episode_spec *spec,
                                const mv_agent *agent, mv_error *error);
/* Copies a world in which so many steps have been made. The agent's memory is zeroed. */
mv_status mv_episode_take_up(mv_episode *episode, const mv_world *start, int steps,
                             const mv_agent *agent, mv_error *error);
/* Goes on from where another episode stands, with this memory and count of nodes. */
mv_status mv_episode_fork(mv_episode *fork, const mv_episode *shared, const mv_agent *agent,
                          const void *memory, int64_t nodes, mv_error *error);
void mv_episode_free(mv_episode *episode);

static inline bool mv_episode_is_running(const mv_episode *episode)
{
    return episode->world->state.phase == MV_RUNNING;
}

static inline mv_observation mv_episode_observation(mv_episode *episode)
{
    return (mv_observation){episode->world, &episode->failure, &episode->tally.nodes,
                            episode->memo};
}

static inline mv_keys mv_episode_decide(mv_episode *episode)
{
    const mv_observation seen = mv_episode_observation(episode);
    return episode->agent.decide(episode->agent.self, episode->memory, &seen) & MV_ALL_KEYS;
}

static inline void mv_episode_step(mv_episode *episode, mv_keys keys)
{
    mv_world_step(episode->world, keys);
    mv_world_keep_up(episode->world);
    episode->steps++;
    const float x = episode->world->state.mario.body.x;
    episode->furthest = x > episode->furthest ? x : episode->furthest;
}

/* Of an episode that was tallied. Its first step, in which no key is held, is left out. */
mv_behaviour mv_episode_behaviour(const mv_episode *episode);

/* Fails if the agent did, or if the game ran out of room for actors. */
mv_status mv_episode_outcome(const mv_episode *episode, mv_outcome *outcome, mv_error *error);

#endif
