#include "level/start.h"

#include <math.h>
#include <string.h>

#include "game/mario.h"
#include "level/earth.h"
#include "level/framework.h"

/* In columns. Actors live up to 14 ahead of Mario, or 24 from the level's start, and touch one
 * more. */
enum { REACHED_AHEAD = 18, FINISHED_AT_FIRST = 32, FINISHED_AT_ONCE = 16 };

mv_status mv_edition_check(int edition, bool has_text_levels, mv_error *error)
{
    return edition != MV_EDITION_2019 || has_text_levels
               ? MV_OK
               : MV_REFUSE(error, "edition 2019 has no level generator; give it --levels");
}

mv_episode_spec mv_episode_spec_listed(mv_episode_spec spec, const mv_level_list *list)
{
    spec.list = list;
    if (list) {
        const mv_level_shape shape = mv_level_list_at(list, spec.level.seed).shape;
        spec.level.length = shape.width + (shape.is_drawn ? MV_RUN_OUT : 0);
    }
    return spec;
}

void mv_episode_spec_blame(const mv_episode_spec *spec, mv_error *error)
{
    if (spec->list)
        mv_error_prefix(error, "%s", mv_level_list_at(spec->list, spec->level.seed).name);
    else
        mv_error_prefix(error, "level seed %d, difficulty %d, type %d", spec->level.seed,
                        spec->level.difficulty, spec->level.type);
}

static mv_level_shape lay_out(const mv_episode_spec *spec, mv_column *columns)
{
    static const mv_level_column run_out = {.tiles[MV_ROWS - 1] = MV_TILE_ROCK};
    const mv_level level = mv_level_list_at(spec->list, spec->level.seed);
    for (int x = 0; x < spec->level.length; x++) {
        const mv_level_column *from = x < level.shape.width ? &level.columns[x] : &run_out;
        memset(&columns[x], 0, sizeof *columns);
        memcpy(columns[x].tiles, from->tiles, MV_ROWS);
        if (memcmp(from->spawns, run_out.spawns, MV_ROWS) == 0)
            continue;
        for (int row = 0; row < MV_ROWS; row++)
            if (mv_kind_has_spawn_point(from->spawns[row]))
                mv_column_set_spawn(&columns[x], row, from->spawns[row]);
    }
    mv_columns_index(columns, spec->level.length, spec->level.edition);
    return level.shape;
}

static mv_level_shape generate(const mv_episode_spec *spec, mv_column *columns)
{
    const mv_cell exit = mv_level_generate(&spec->level, columns);
    return (mv_level_shape){.exit_x = exit.x, .exit_y = exit.y};
}

static void finish_up_to(mv_world *world, int end)
{
    const int length = world->state.length;
    mv_earth_finish(world, mv_min(end, length));
    world->raw.safe_until = end < length ? (float)((end - REACHED_AHEAD) * MV_CELL) : INFINITY;
}

MV_APART void mv_world_finish_more(mv_world *world)
{
    finish_up_to(world, world->raw.first + FINISHED_AT_ONCE);
}

void mv_world_finish(mv_world *world)
{
    if (world->raw.safe_until < INFINITY)
        finish_up_to(world, world->state.length);
}

void mv_world_start_lazily(mv_world *world, const mv_episode_spec *spec)
{
    world->raw = (mv_raw_part){INFINITY, .type = spec->level.type};
    if (spec->list && spec->level.edition == MV_EDITION_2019) {
        const mv_level level = mv_level_list_at(spec->list, spec->level.seed);
        mv_framework_start(world, &level, spec->time_limit, spec->mode, spec->creatures);
        return;
    }
    const mv_level_shape shape = (spec->list ? lay_out : generate)(spec, world->columns);
    world->state = (mv_state){
        .timer = MV_STEPS_PER_SECOND * spec->time_limit,
        .mario = mv_mario_new(spec->mode),
        .scanned_to = -1,
        .edition = (int16_t)spec->level.edition,
        .length = (int16_t)spec->level.length,
        .exit_x = (int16_t)shape.exit_x,
        .exit_y = (int8_t)shape.exit_y,
        .is_drawn = shape.is_drawn,
        .creatures = spec->creatures,
        .paused = !spec->creatures && spec->level.edition == MV_EDITION_2009,
    };
    if (shape.is_drawn)
        world->state.mario.body = (mv_body){(float)(shape.start_x * MV_CELL + 8),
                                            (float)(shape.start_y * MV_CELL + MV_CELL - 1)};
    if (!spec->list)
        finish_up_to(world, FINISHED_AT_FIRST);
}

void mv_world_start(mv_world *world, const mv_episode_spec *spec)
{
    mv_world_start_lazily(world, spec);
    mv_world_finish(world);
}
