#include "replay/recorder.h"

#include <math.h>
#include <stdlib.h>

#include "base/json.h"
#include "genome/describe.h"
#include "genome/obedience.h"
#include "play/loop.h"
#include "replay/rulebook.h"
#include "replay/track.h"
#include "sensor/sense.h"

enum {
    MARIO_UNITS = 100, /* to a pixel; his position is shown in figures */
    ACTOR_UNITS = 4,
    WATCHED_COLUMNS = 27, /* each way from Mario, which is more than a usual picture shows */
};

_Static_assert(MV_MAX_TRACK_ROW >= 3 * MV_MAX_ACTORS, "a row has room for all actors");
_Static_assert(MV_MAX_TRACK_ROW >= 3 * MV_ROWS * (2 * WATCHED_COLUMNS + 1), "and all changes");

typedef struct recorder {
    const mv_encoding *encoding;
    FILE *file;
    mv_episode episode;
    mv_obedience obedience;
    bool obeyed[MV_MAX_RULES], went_by_default, has_planned; /* at some step */
    mv_sense_memory senses;
    int rows, top;  /* the page's; and the one that is the level's row 0 */
    uint8_t *shown; /* the tiles that the page knows of, column by column */
    mv_track mario, actors, changes, decision, plan;
} recorder;

static void add_point(mv_track *track, float x, float y, int units)
{
    mv_track_add(track, (int32_t)lround((double)x * units));
    mv_track_add(track, (int32_t)lround((double)y * units));
}

static mv_tile tile_on_page(const mv_world *world, int rows, int x, int row)
{
    return mv_world_tile(world, x, row - (rows - mv_world_rows(world)));
}

static void record_terrain(const mv_world *world, int rows, FILE *file)
{
    mv_track terrain = {0};
    for (int x = 0; x < world->state.length; x++) {
        for (int row = 0; row < rows; row++)
            mv_track_add(&terrain, tile_on_page(world, rows, x, row));
        mv_track_write_row(&terrain, file);
    }
}

static void record_mario(recorder *r, const mv_state *state)
{
    const mv_mario *mario = &state->mario;
    const int32_t fields[] = {
        mario->facing, mario->on_ground,   mario->ducking,
        mario->mode,   mario->shield > 0,  mv_seconds_of(state->timer, state->edition),
        state->coins,  state->kills.total,
    };
    add_point(&r->mario, mario->body.x, mario->body.y + (float)(r->top * MV_CELL), MARIO_UNITS);
    for (int i = 0; i < MV_COUNT(fields); i++)
        mv_track_add(&r->mario, fields[i]);
    mv_track_write_row(&r->mario, r->file);
}

static void record_actors(recorder *r, const mv_state *state)
{
    for (const mv_actor *a = state->actors; a < state->actors + state->actor_count; a++) {
        mv_track_add(&r->actors, a->kind << 4 | a->life << 2 | a->winged << 1 | (a->facing < 0));
        add_point(&r->actors, a->body.x, a->body.y + (float)(r->top * MV_CELL), ACTOR_UNITS);
    }
    mv_track_write_row(&r->actors, r->file);
}

static void record_changes(recorder *r, const mv_world *world)
{
    const int here = mv_cell_of(world->state.mario.body.x);
    const int last = mv_min(here + WATCHED_COLUMNS, world->state.length - 1);
    for (int x = mv_max(here - WATCHED_COLUMNS, 0); x <= last; x++) {
        for (int row = 0; row < r->rows; row++) {
            const uint8_t tile = (uint8_t)tile_on_page(world, r->rows, x, row);
            if (r->shown[x * r->rows + row] == tile)
                continue;
            r->shown[x * r->rows + row] = tile;
            mv_track_add(&r->changes, x);
            mv_track_add(&r->changes, row);
            mv_track_add(&r->changes, tile);
        }
    }
    mv_track_write_row(&r->changes, r->file);
}

static int number_of(const recorder *r, int row)
{
    return row == MV_NO_RULE ? MV_NO_RULE : mv_describe_number(r->encoding, row);
}

static void note_added_readings(recorder *r)
{
    mv_sensing sensing;
    mv_sense_look(&sensing, &r->senses, &(mv_observation){r->episode.world});
    for (int i = 0; i < MV_BUILT_IN_SENSORS; i++)
        if (mv_rulebook_adds_sensor(r->encoding, i))
            mv_track_add(&r->decision, mv_sense_read(&sensing, i) + mv_built_in_sensors[i].least);
}

static void note_decision(recorder *r, mv_keys keys)
{
    mv_obedience_follow(&r->obedience, r->encoding, &r->episode.agent, r->episode.memory);
    const mv_decision_trace *trace = &r->obedience.latest;
    const mv_route *route = &trace->route;
    const int rule = r->obedience.rule;
    *(rule == MV_NO_RULE ? &r->went_by_default : &r->obeyed[rule]) = true;
    r->has_planned |= route->has_goal;

    const int32_t fields[] = {
        (int32_t)keys,  number_of(r, rule), number_of(r, trace->rule),
        route->conduct, route->has_goal,
    };
    for (int i = 0; i < MV_COUNT(fields); i++)
        mv_track_add(&r->decision, fields[i]);
    for (int i = 0; i < trace->condition_count; i++)
        mv_track_add(&r->decision, mv_describe_reading(r->encoding, i, trace->readings.of[i]));
    if (mv_encoding_senses(r->encoding))
        note_added_readings(r);

    const float lowered = (float)((r->rows - MV_ROWS) * MV_CELL); /* agents know of MV_ROWS */
    if (route->has_goal)
        add_point(&r->plan, route->goal.x, route->goal.y + lowered, 1);
    for (int i = 0; i < route->path_length; i++)
        add_point(&r->plan, route->path[i].x, route->path[i].y + lowered, 1);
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

/* So that the page can find a rule with no need to unpack every level. */
static void list_obeyed(const recorder *r, bool *used)
{
    int listed = 0;
    if (r->went_by_default)
        fprintf(r->file, "%s%d", mv_json_comma_before(listed++), MV_NO_RULE);
    for (int row = 0; row < MV_MAX_RULES; row++) {
        used[row] |= r->obeyed[row];
        if (r->obeyed[row])
            fprintf(r->file, "%s%d", mv_json_comma_before(listed++), number_of(r, row));
    }
}

static mv_status record(recorder *r, const mv_agent *agent, const mv_world *start,
                        const mv_weights *weights, bool *used, mv_error *error)
{
    for (int i = 0; i < start->state.length * r->rows; i++)
        r->shown[i] = (uint8_t)tile_on_page(start, r->rows, i / r->rows, i % r->rows);
    MV_TRY(mv_episode_begin(&r->episode, start, agent, error));
    fputs("\n{\"steps\":\"", r->file);
    mv_episode_show(&r->episode, false, NULL, record_decision, r);

    mv_outcome outcome;
    MV_TRY(mv_episode_outcome(&r->episode, &outcome, error));
    record_step(r);
    fputs("\",\n\"obeyed\":[", r->file);
    list_obeyed(r, used);
    fprintf(r->file, "],\"hasPlans\":%s,\"ending\":\"%s\",\"distance\":%.9g,\"fitness\":%.17g}",
            r->has_planned ? "true" : "false", mv_ending_name(outcome.ending), outcome.distance,
            mv_outcome_fitness(&outcome, weights));
    return MV_OK;
}

static mv_status record_episode(const mv_replay_agent *who, const mv_world *start, int rows,
                                const mv_weights *weights, bool *used, FILE *file, mv_error *error)
{
    mv_agent agent = {0};
    if (!who->player)
        MV_TRY(mv_agent_borrow(who->genome, &agent, error));
    recorder r = {who->genome->encoding, file, .rows = rows, rows - mv_world_rows(start),
                  malloc((size_t)start->state.length * (size_t)rows)};
    const mv_status status =
        r.shown ? record(&r, who->player ? who->player : &agent, start, weights, used, error)
                : MV_NO_MEMORY(error);
    mv_episode_free(&r.episode);
    free(r.shown);
    free(agent.self);
    return status;
}

mv_status mv_record_level(const mv_replay *replay, const mv_episode_spec *spec, int rows,
                          mv_used_rows *used, FILE *file, mv_error *error)
{
    mv_world *start = mv_world_alloc(spec->level.length);
    if (!start)
        return MV_NO_MEMORY(error);
    mv_world_start(start, spec);
    fprintf(file, "\"difficulty\":%d,\"type\":%d,\"exit\":[%d,%d],\n\"terrain\":\"",
            spec->level.difficulty, spec->level.type, start->state.exit_x,
            start->state.exit_y + rows - mv_world_rows(start) +
                (spec->level.edition == MV_EDITION_2019));
    record_terrain(start, rows, file);
    fputs("\",\n\"plays\":[", file);
    mv_status status = MV_OK;
    for (int i = 0; status == MV_OK && i < replay->agent_count; i++) {
        fputs(mv_json_comma_before(i), file);
        status = record_episode(&replay->agents[i], start, rows, &replay->task->suite.weights,
                                used[i], file, error);
    }
    fputc(']', file);
    free(start);
    return status;
}
