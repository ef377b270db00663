/* An observation is worked out as far as it is asked for: most agents look at a few cells. */
#include "marevo/observation.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "game/nodes.h"
#include "game/world.h"

static mv_cell mario_cell(const mv_observation *seen)
{
    const mv_body *body = &seen->world->state.mario.body;
    return (mv_cell){mv_cell_of(body->x), mv_cell_of(body->y)};
}

/* His row in the world's columns. */
static int mario_row(const mv_observation *seen)
{
    return mario_cell(seen).y - seen->world->state.framework.extra_rows;
}

int mv_observation_row(const mv_observation *seen)
{
    return mario_row(seen);
}

/* Whether the view may hold rows that the world's columns lack. */
static bool is_tall(const mv_observation *seen)
{
    return MV_RARELY(seen->world->state.framework.extra_rows > 0);
}

static bool is_in_view(int offset)
{
    return offset >= -MV_VIEW_CENTRE && offset <= MV_VIEW_REACH;
}

static const mv_column *column_in_view(const mv_observation *seen, int dx)
{
    if (!is_in_view(dx))
        return NULL;
    const int x = mario_cell(seen).x + dx;
    return (unsigned)x < (unsigned)seen->world->state.length ? &seen->world->columns[x] : NULL;
}

mv_seen_mario mv_see_mario(const mv_observation *seen)
{
    const mv_mario *mario = &seen->world->state.mario;
    return (mv_seen_mario){
        .x = mario->body.x,
        .y = mv_seen_y(&seen->world->state, mario->body.y),
        .mode = mario->mode,
        .on_ground = mario->on_ground,
        .may_jump = mario->may_jump,
        .may_shoot = mario->may_shoot,
        .carrying = mario->carrying,
    };
}

mv_kills mv_see_kills(const mv_observation *seen)
{
    return seen->world->state.kills;
}

int mv_see_time_left(const mv_observation *seen)
{
    return mv_seconds_of(seen->world->state.timer, seen->world->state.edition);
}

int mv_see_edition(const mv_observation *seen)
{
    return seen->world->state.edition;
}

bool mv_see_is_generated(const mv_observation *seen)
{
    return !seen->world->state.is_drawn;
}

mv_scenery mv_see_scene(const mv_observation *seen, int dx, int dy)
{
    const mv_column *column = column_in_view(seen, dx);
    if (!column || !is_in_view(dy))
        return MV_SEEN_NOTHING;
    if (is_tall(seen))
        return mv_tile_seen(
            mv_world_tile(seen->world, mario_cell(seen).x + dx, mario_cell(seen).y + dy),
            MV_EDITION_2019);
    const int row = mario_row(seen) + dy;
    if (row < 0 || row >= MV_ROWS)
        return MV_SEEN_NOTHING;
    return mv_tile_seen(column->tiles[row], (mv_edition)seen->world->state.edition);
}

static uint32_t rows_in_view(const mv_observation *seen, unsigned rows)
{
    /* Shifting up first makes one downward shift do for a view above or below row 0. */
    enum { RAISE = 32 };
    const unsigned fall = (unsigned)(RAISE + mario_row(seen) - MV_VIEW_CENTRE);
    if (MV_RARELY(fall >= 64))
        return 0;
    return (uint32_t)((uint64_t)rows << RAISE >> fall) & ((1U << MV_VIEW_SIZE) - 1);
}

/* The rows in view that are above the world's columns, and show something from `least` to `most`
 * other than `but`. */
MV_APART static uint32_t high_rows(const mv_observation *seen, int dx, int least, int most, int but)
{
    uint32_t rows = 0;
    for (int dy = -MV_VIEW_CENTRE; dy < mv_min(-mario_row(seen), MV_VIEW_REACH + 1); dy++) {
        const int scenery = mv_see_scene(seen, dx, dy);
        rows |= (uint32_t)(scenery >= least && scenery <= most && scenery != but)
                << (MV_VIEW_CENTRE + dy);
    }
    return rows;
}

uint32_t mv_see_scene_column(const mv_observation *seen, int dx)
{
    const mv_column *column = column_in_view(seen, dx);
    const uint32_t rows = MV_RARELY(!column) ? 0 : rows_in_view(seen, column->shown);
    return is_tall(seen) ? rows | high_rows(seen, dx, INT8_MIN, INT8_MAX, MV_SEEN_NOTHING) : rows;
}

uint32_t mv_see_ledge_column(const mv_observation *seen, int dx)
{
    const mv_column *column = column_in_view(seen, dx);
    const uint32_t rows = rows_in_view(seen, column ? column->ledges : 0);
    return is_tall(seen) ? rows | high_rows(seen, dx, MV_SEEN_LEDGE, MV_SEEN_LEDGE, MV_SEEN_NOTHING)
                         : rows;
}

uint32_t mv_see_block_column(const mv_observation *seen, int dx)
{
    const mv_column *column = column_in_view(seen, dx);
    const uint32_t rows = rows_in_view(seen, column ? column->blocks : 0);
    return is_tall(seen) ? rows | high_rows(seen, dx, MV_SEEN_BRICK, MV_SEEN_QUESTION_BLOCK,
                                            MV_SEEN_PIPE_OR_CANNON)
                         : rows;
}

typedef int16_t eight __attribute__((vector_size(16)));
#define OF_EIGHT(c, mask)                                                                          \
    (eight)                                                                                        \
    {                                                                                              \
        (int16_t)(c)[0].mask, (int16_t)(c)[1].mask, (int16_t)(c)[2].mask, (int16_t)(c)[3].mask,    \
            (int16_t)(c)[4].mask, (int16_t)(c)[5].mask, (int16_t)(c)[6].mask, (int16_t)(c)[7].mask \
    }

void mv_see_level_rows(const mv_observation *seen, int first_dx, int count, uint16_t *scene,
                       uint16_t *ledges)
{
    const mv_cell centre = {mario_cell(seen).x, mario_row(seen)};
    const int top = mv_clamp(centre.y - MV_VIEW_CENTRE, 0, MV_ROWS),
              end = mv_clamp(centre.y + MV_VIEW_REACH + 1, 0, MV_ROWS);
    const unsigned rows = (1U << end) - (1U << top);
    int i = 0;
    /* Eight at a time, where the level has them all. */
    if (is_in_view(first_dx) && count <= MV_VIEW_SIZE && centre.x + first_dx >= 0 &&
        centre.x + first_dx + count <= seen->world->state.length) {
        for (; i + 8 <= count; i += 8) {
            const mv_column *columns = &seen->world->columns[centre.x + first_dx + i];
            const eight dx = (eight){0, 1, 2, 3, 4, 5, 6, 7} + (int16_t)(first_dx + i);
            const eight in_view = (dx <= MV_VIEW_REACH) & (int16_t)rows;
            const eight shown = OF_EIGHT(columns, shown) & in_view,
                        thin = OF_EIGHT(columns, ledges) & in_view;
            memcpy(&scene[i], &shown, sizeof shown);
            memcpy(&ledges[i], &thin, sizeof thin);
        }
    }
    for (; i < count; i++) {
        const int64_t dx = (int64_t)first_dx + i;
        const mv_column *column = dx <= MV_VIEW_REACH ? column_in_view(seen, (int)dx) : NULL;
        scene[i] = column ? column->shown & rows : 0;
        ledges[i] = column ? column->ledges & rows : 0;
    }
}

int mv_see_nearby(const mv_observation *seen, int radius, mv_sighting sightings[MV_MAX_ACTORS])
{
    const mv_state *state = &seen->world->state;
    const mv_cell centre = mario_cell(seen);
    const int reach = mv_min(radius, MV_VIEW_REACH);
    int count = 0;
    for (int i = 0; i < state->actor_count; i++) {
        const mv_actor *actor = &state->actors[i];
        const int dx = actor->noted_x - centre.x, dy = actor->noted_y - centre.y;
        if ((unsigned)(dx + reach) <= (unsigned)(2 * reach) && abs(dy) <= reach &&
            (actor->noted_x | actor->noted_y) >= 0)
            sightings[count++] = (mv_sighting){(int8_t)actor->kind, (int8_t)dx, (int8_t)dy};
    }
    return count;
}

void mv_overlay_actors(const mv_observation *seen, mv_grid grid)
{
    mv_sighting sightings[MV_MAX_ACTORS];
    const int count = mv_see_nearby(seen, MV_VIEW_REACH, sightings);
    for (int i = 0; i < count; i++) {
        int8_t *cell = &grid[MV_VIEW_CENTRE + sightings[i].dy][MV_VIEW_CENTRE + sightings[i].dx];
        if (*cell != MV_MUSHROOM)
            *cell = sightings[i].kind;
    }
}

MV_APART void mv_overlay_high_rows(const mv_observation *seen, mv_grid grid)
{
    const int top = mv_max(-MV_VIEW_CENTRE, -mario_cell(seen).y);
    for (int dy = top; dy < mv_min(-mario_row(seen), MV_VIEW_REACH + 1); dy++)
        for (int x = 0; x < MV_VIEW_SIZE; x++)
            grid[MV_VIEW_CENTRE + dy][x] = (int8_t)mv_see_scene(seen, x - MV_VIEW_CENTRE, dy);
}

MV_FLAT void mv_see_merged(const mv_observation *seen, mv_grid grid)
{
    const mv_edition edition = (mv_edition)seen->world->state.edition;
    const int top = mario_row(seen) - MV_VIEW_CENTRE;
    memset(grid, MV_SEEN_NOTHING, sizeof(mv_grid));
    for (int x = 0; x < MV_VIEW_SIZE; x++) {
        const mv_column *column = column_in_view(seen, x - MV_VIEW_CENTRE);
        for (uint32_t rows = column ? rows_in_view(seen, column->shown) : 0; rows;
             rows &= rows - 1) {
            const int y = __builtin_ctz(rows);
            grid[y][x] = (int8_t)mv_tile_seen(column->tiles[top + y], edition);
        }
    }
    if (is_tall(seen))
        mv_overlay_high_rows(seen, grid);
    mv_overlay_actors(seen, grid);
}

int mv_see_positions(const mv_observation *seen, mv_position positions[MV_MAX_ACTORS])
{
    const mv_state *state = &seen->world->state;
    int count = 0;
    for (int i = 0; i < state->actor_count; i++) {
        const mv_actor *actor = &state->actors[i];
        if (actor->kind <= MV_MUSHROOM)
            positions[count++] =
                (mv_position){actor->kind, actor->body.x, mv_seen_y(state, actor->body.y)};
    }
    return count;
}

void mv_observation_fail(const mv_observation *seen, const char *message)
{
    if (seen && seen->failure && !seen->failure->message[0])
        mv_error_set(seen->failure, "%s", message && *message ? message : "the agent failed");
}

mv_memo *mv_observation_memo(const mv_observation *seen)
{
    return seen->memo;
}

void mv_observation_count_nodes(const mv_observation *seen, int nodes)
{
    if (seen->nodes)
        *seen->nodes += nodes;
}
