#include "replay/recorder.h"

#include <math.h>
#include <stdlib.h>

#include "genome/describe.h"
#include "play/episode.h"
#include "replay/track.h"

enum {
    MARIO_UNITS = 100, /* to a pixel; his position is shown in figures */
    ACTOR_UNITS = 4,
    WATCHED_COLUMNS = 27, /* each way from Mario, which is more than the page shows */
};

_Static_assert(MV_MAX_TRACK_ROW >= 3 * MV_MAX_ACTORS, "a row has room for all actors");
_Static_assert(MV_MAX_TRACK_ROW >= 3 * MV_ROWS * (2 * WATCHED_COLUMNS + 1), "and all changes");

typedef struct recorder {
    const mv_encoding *encoding;
    bool *fired;
    FILE *file;
    mv_episode episode;
    mv_world *shown; /* its tiles are those that the page knows of */
    mv_track terrain, mario, actors, changes, decision, plan;
} recorder;

static void add_point(mv_track *track, float x, float y, int units)
{
    mv_track_add(track, (int32_t)lround((double)x * units));
    mv_track_add(track, (int32_t)lround((double)y * units));
}

static void record_terrain(recorder *r)
{
    for (int x = 0; x < r->shown->state.length; x++) {
        for (int row = 0; row < MV_ROWS; row++)
            mv_track_add(&r->terrain, r->shown->columns[x].tiles[row]);
        mv_track_write_row(&r->terrain, r->file);
    }
}

static void record_mario(recorder *r, const mv_state *state)
{
    const mv_mario *mario = &state->mario;
    const int32_t fields[] = {
        mario->facing, mario->on_ground,   mario->ducking,
        mario->mode,   mario->shield > 0,  state->timer / MV_STEPS_PER_SECOND,
        state->coins,  state->kills.total,
    };
    add_point(&r->mario, mario->body.x, mario->body.y, MARIO_UNITS);
    for (int i = 0; i < MV_COUNT(fields); i++)
        mv_track_add(&r->mario, fields[i]);
    mv_track_write_row(&r->mario, r->file);
}

static void record_actors(recorder *r, const mv_state *state)
{
    for (const mv_actor *a = state->actors; a < state->actors + state->actor_count; a++) {
        mv_track_add(&r->actors, a->kind << 4 | a->life << 2 | a->winged << 1 | (a->facing < 0));
        add_point(&r->actors, a->body.x, a->body.y, ACTOR_UNITS);
    }
    mv_track_write_row(&r->actors, r->file);
}

static void record_changes(recorder *r, const mv_world *world)
{
    const int here = mv_cell_of(world->state.mario.body.x);
    const int last = mv_min(here + WATCHED_COLUMNS, world->state.length - 1);
    for (int x = mv_max(here - WATCHED_COLUMNS, 0); x <= last; x++) {
        for (int row = 0; row < MV_ROWS; row++) {
            const uint8_t tile = world->columns[x].tiles[row];
            if (r->shown->columns[x].tiles[row] == tile)
                continue;
            r->shown->columns[x].tiles[row] = tile;
            mv_track_add(&r->changes, x);
            mv_track_add(&r->changes, row);
            mv_track_add(&r->changes, tile);
        }
    }
    mv_track_write_row(&r->changes, r->file);
}

static void note_decision(recorder *r, mv_keys keys)
{
    mv_decision_trace trace;
    mv_agent_explain(r->encoding, &r->episode.agent, r->episode.memory, &trace);

    const bool matched = trace.rule != MV_NO_RULE;
    if (matched)
        r->fired[trace.rule] = true;
    mv_track_add(&r->decision, (int32_t)keys);
    mv_track_add(&r->decision, matched ? mv_describe_number(r->encoding, trace.rule) : MV_NO_RULE);
    mv_track_add(&r->decision, trace.route.has_goal);
    for (int i = 0; i < trace.condition_count; i++)
        mv_track_add(&r->decision, mv_describe_reading(r->encoding, i, trace.readings.of[i]));

    if (trace.route.has_goal)
        add_point(&r->plan, trace.route.goal.x, trace.route.goal.y, 1);
    for (int i = 0; i < trace.route.path_length; i++)
        add_point(&r->plan, trace.route.path[i].x, trace.route.path[i].y, 1);
}

/* A step is the world after it, and what the agent decides there. The last has no decision. */
static void record_step(recorder *r)
{
    const mv_world *world = r->episode.world;
    record_mario(r, &world->state);
    record_actors(r, &world->state);
    record_changes(r, world);
    mv_track_write_row(&r->decision, r->file);
    mv_track_write_row(&r->plan, r->file);
}

static bool record_decision(void *context, const mv_episode *episode, mv_keys keys)
{
    (void)episode;
    note_decision(context, keys);
    record_step(context);
    return true;
}

static mv_status record(recorder *r, const mv_agent *agent, const mv_episode_spec *spec,
                        const mv_weights *weights, mv_error *error)
{
    mv_world_start(r->shown, spec);
    MV_TRY(mv_episode_begin(&r->episode, r->shown, agent, error));
    fprintf(r->file, "{\"difficulty\":%d,\"type\":%d,\"exit\":[%d,%d],\n\"terrain\":\"",
            spec->level.difficulty, spec->level.type, r->shown->state.exit_x,
            r->shown->state.exit_y);
    record_terrain(r);
    fputs("\",\n\"steps\":\"", r->file);
    mv_episode_show(&r->episode, record_decision, r);

    mv_outcome outcome;
    MV_TRY(mv_episode_outcome(&r->episode, &outcome, error));
    record_step(r);
    fprintf(r->file, "\",\n\"ending\":\"%s\",\"distance\":%.9g,\"fitness\":%.17g}",
            mv_ending_name(outcome.ending), outcome.distance,
            mv_outcome_fitness(&outcome, weights));
    return MV_OK;
}

mv_status mv_record_episode(const mv_genome *genome, const mv_agent *player,
                            const mv_weights *weights, const mv_episode_spec *spec, bool *fired,
                            FILE *file, mv_error *error)
{
    mv_agent agent = {0};
    if (!player)
        MV_TRY(mv_agent_borrow(genome, &agent, error));
    recorder r = {genome->encoding, fired, file, .shown = mv_world_alloc(spec->level.length)};
    const mv_status status =
        r.shown ? record(&r, player ? player : &agent, spec, weights, error) : MV_NO_MEMORY(error);
    mv_episode_free(&r.episode);
    free(r.shown);
    free(agent.self);
    return status;
}
