#include "play/loop.h"

static mv_keys ask_agent(void *episode, void *memory, const mv_observation *seen)
{
    const mv_agent *agent = &((mv_episode *)episode)->agent;
    return agent->decide(agent->self, memory, seen) & MV_ALL_KEYS;
}

MV_INLINE bool play(mv_episode *episode, bool skip_cycles, mv_watch *watch, mv_spectator *spectator,
                    void *context)
{
    return mv_episode_loop(episode, ask_agent, episode, skip_cycles, watch, spectator, context);
}

mv_status mv_episode_finish(mv_episode *episode, bool skip_cycles, mv_watch *watch, mv_error *error)
{
    return play(episode, skip_cycles, watch, NULL, NULL) ? MV_OK : MV_STOP(error, "stopped");
}

bool mv_episode_show(mv_episode *episode, bool skip_cycles, mv_watch *watch,
                     mv_spectator *spectator, void *context)
{
    return play(episode, skip_cycles, watch, spectator, context);
}
