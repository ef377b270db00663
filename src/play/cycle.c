#include "play/cycle.h"

#include <limits.h>
#include <string.h>

enum { FIRST_SPACING = 20 };

size_t mv_cycle_room_size(size_t memory_size)
{
    return MV_CYCLE_MARKS * (sizeof(mv_tally) + sizeof(mv_state) + memory_size);
}

mv_cycle_finder mv_cycle_finder_start(void *room, mv_world *world, const void *memory,
                                      size_t memory_size, mv_tally *tally)
{
    mv_tally *tallies = room;
    mv_state *marks = (mv_state *)(tallies + MV_CYCLE_MARKS);
    return (mv_cycle_finder){.world = world,
                             .memory = memory,
                             .memory_size = memory_size,
                             .furthest = -1,
                             .mario_aloft_at = INT_MAX,
                             .tally = tally,
                             .tallies = tallies,
                             .marks = marks,
                             .memories = (char *)(marks + MV_CYCLE_MARKS)};
}

static uint32_t print_of_body(const mv_body *body)
{
    uint32_t bits[2];
    memcpy(bits, body, sizeof bits);
    return bits[0] * 31 + bits[1];
}

static uint32_t print_of(const mv_state *state)
{
    uint32_t print = print_of_body(&state->mario.body);
    for (int i = 0; i < state->actor_count; i++)
        print = print * 33 + print_of_body(&state->actors[i].body);
    return print;
}

MV_APART static void add_mark(mv_cycle_finder *finder, uint32_t print)
{
    const mv_state *now = &finder->world->state;
    const size_t size = finder->memory_size;
    if (finder->mark_count == MV_CYCLE_MARKS) {
        finder->mark_count = 0;
        finder->spacing *= 2;
    }
    if (finder->mark_count == 0) {
        finder->scanned_from = now->scanned_from;
        finder->scanned_to = now->scanned_to;
    }
    const int mark = finder->mark_count++;
    finder->prints[mark] = print;
    finder->tallies[mark] = *finder->tally;
    memcpy(&finder->marks[mark], now, mv_state_size(now));
    memcpy(finder->memories + (size_t)mark * size, finder->memory, size);
    finder->mark_at = now->timer - finder->spacing;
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

static bool has_cannon(const mv_cycle_finder *finder, const mv_world *world)
{
    for (int x = finder->scanned_from; x <= finder->scanned_to; x++)
        if (world->state.edition == MV_EDITION_2019
                ? mv_tall_column_at(mv_world_tall_terrain(world), x)->muzzles != 0
                : world->columns[x].muzzle_row != MV_NO_MUZZLE)
            return true;
    return false;
}

MV_APART static bool repeats(const mv_cycle_finder *finder, int mark)
{
    const mv_state *now = &finder->world->state, *earlier = &finder->marks[mark];
    const size_t size = finder->memory_size;
    mv_mario mario = now->mario;
    if (finder->mario_aloft_at > earlier->timer)
        forgive_vy(&mario.body, &earlier->mario.body);
    /* The rest has the number of actors, and `terrain_changes`, which stands for the terrain. */
    const size_t rest = offsetof(mv_state, actors) - offsetof(mv_state, coins);
    return same_bytes(&mario, &earlier->mario, sizeof mario) &&
           same_bytes(&now->coins, &earlier->coins, rest) &&
           actors_repeat(now, earlier, earlier->timer - now->timer) &&
           same_bytes(finder->memory, finder->memories + (size_t)mark * size, size) &&
           ((now->clock - earlier->clock) % MV_CANNON_PERIOD == 0 ||
            !has_cannon(finder, finder->world));
}

/* Returns the steps skipped. */
MV_APART static int skip_rounds(const mv_cycle_finder *finder, int mark)
{
    mv_state *now = &finder->world->state;
    const mv_state *earlier = &finder->marks[mark];
    const int period = earlier->timer - now->timer, rounds = (now->timer - 1) / period;
    now->clock += rounds * (now->clock - earlier->clock);
    now->timer -= rounds * period;
    mv_tally *tally = finder->tally;
    tally->jumps += rounds * (tally->jumps - finder->tallies[mark].jumps);
    tally->air_steps += rounds * (tally->air_steps - finder->tallies[mark].air_steps);
    tally->height += rounds * (tally->height - finder->tallies[mark].height);
    tally->nodes += rounds * (tally->nodes - finder->tallies[mark].nodes);
    return rounds * period;
}

bool mv_cycle_finder_skip(mv_cycle_finder *finder, int *steps_skipped)
{
    const mv_state *now = &finder->world->state;
    /* No cycle has begun while Mario gains ground. */
    if (now->mario.body.x > finder->furthest) {
        finder->furthest = now->mario.body.x;
        finder->mark_count = 0;
        finder->spacing = FIRST_SPACING;
        finder->mark_at = now->timer - FIRST_SPACING / 2;
        return false;
    }
    finder->scanned_from = mv_min(finder->scanned_from, now->scanned_from);
    finder->scanned_to = mv_max(finder->scanned_to, now->scanned_to);
    finder->mario_aloft_at = now->mario.on_ground ? finder->mario_aloft_at : now->timer;

    const uint32_t print = print_of(now);
    uint32_t alike = 0;
    for (int mark = 0; mark < MV_CYCLE_MARKS; mark++)
        alike += finder->prints[mark] == print;
    for (int mark = finder->mark_count - 1; alike && mark >= 0; mark--) {
        if (finder->prints[mark] == print && repeats(finder, mark)) {
            *steps_skipped = skip_rounds(finder, mark);
            return true;
        }
    }
    if (now->timer == finder->mark_at)
        add_mark(finder, print);
    return false;
}
