#include "evolve/cycle.h"

#include <string.h>

enum { FIRST_INTERVAL = 24 };

static void *earlier_memory(const mv_episode *episode)
{
    return (char *)episode->memory + episode->agent.memory_size;
}

static void renew(mv_cycle_finder *finder, mv_episode *episode)
{
    const mv_state *now = &episode->world->state;
    memcpy(&finder->earlier, now, mv_state_size(now));
    memcpy(earlier_memory(episode), episode->memory, episode->agent.memory_size);
    finder->scanned_from = now->scanned_from;
    finder->scanned_to = now->scanned_to;
    finder->mario_stood = now->mario.on_ground;

    /* While Mario gains ground no cycle has begun, and a short one may be about to. */
    const bool gaining = now->mario.body.x > finder->furthest;
    finder->furthest = gaining ? now->mario.body.x : finder->furthest;
    finder->interval = gaining ? FIRST_INTERVAL : finder->interval + finder->interval / 2;
    finder->renew_at = now->timer - finder->interval;
}

void mv_cycle_finder_start(mv_cycle_finder *finder, mv_episode *episode)
{
    finder->furthest = -1;
    renew(finder, episode);
}

static bool is_resting(const mv_body *body)
{
    return body->vy > 0 && body->vy <= 0.5F;
}

static void forgive_vy(mv_body *now, const mv_body *earlier)
{
    if (is_resting(now) && is_resting(earlier))
        now->vy = earlier->vy;
}

static bool same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static bool actors_repeat(const mv_state *now, const mv_state *earlier, int period)
{
    /* Most comparisons fail here, at little cost. */
    for (int i = 0; i < now->actor_count; i++)
        if (now->actors[i].body.x != earlier->actors[i].body.x ||
            now->actors[i].body.y != earlier->actors[i].body.y)
            return false;

    for (int i = 0; i < now->actor_count; i++) {
        mv_actor actor = now->actors[i];
        const mv_actor *before = &earlier->actors[i];
        if (actor.moves_stood > period)
            forgive_vy(&actor.body, &before->body);
        if (actor.moves_stood > 0 && before->moves_stood > 0)
            actor.moves_stood = before->moves_stood;
        if (!same_bytes(&actor, before, sizeof actor))
            return false;
    }
    return true;
}

static bool cannons_repeat(const mv_cycle_finder *finder, const mv_world *world)
{
    if ((world->state.clock - finder->earlier.clock) % MV_CANNON_PERIOD == 0)
        return true;
    for (int x = finder->scanned_from; x <= finder->scanned_to; x++)
        if (world->columns[x].muzzle_row != MV_NO_MUZZLE)
            return false;
    return true;
}

static bool repeats(const mv_cycle_finder *finder, const mv_episode *episode, int period)
{
    const mv_state *now = &episode->world->state, *earlier = &finder->earlier;
    if (now->mario.body.x != earlier->mario.body.x || now->mario.body.y != earlier->mario.body.y ||
        now->actor_count != earlier->actor_count || !actors_repeat(now, earlier, period))
        return false;

    mv_mario mario = now->mario;
    if (finder->mario_stood)
        forgive_vy(&mario.body, &earlier->mario.body);
    /* `terrain_changes` is among the rest, and stands for the terrain. */
    const size_t rest = offsetof(mv_state, actors) - offsetof(mv_state, coins);
    return same_bytes(&mario, &earlier->mario, sizeof mario) &&
           same_bytes(&now->coins, &earlier->coins, rest) &&
           same_bytes(episode->memory, earlier_memory(episode), episode->agent.memory_size) &&
           cannons_repeat(finder, episode->world);
}

bool mv_cycle_finder_skip(mv_cycle_finder *finder, mv_episode *episode)
{
    mv_state *now = &episode->world->state;
    finder->scanned_from = mv_min(finder->scanned_from, now->scanned_from);
    finder->scanned_to = mv_max(finder->scanned_to, now->scanned_to);
    finder->mario_stood &= now->mario.on_ground;

    const int period = finder->earlier.timer - now->timer;
    if (!repeats(finder, episode, period)) {
        if (now->timer == finder->renew_at)
            renew(finder, episode);
        return false;
    }
    const int rounds = (now->timer - 1) / period;
    now->clock += rounds * (now->clock - finder->earlier.clock);
    now->timer -= rounds * period;
    episode->steps += rounds * period;
    episode->steps_skipped += rounds * period;
    return true;
}
