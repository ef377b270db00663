#include "judge/bound.h"

#include <math.h>
#include <stdlib.h>

enum {
    SKY = MV_BOUND_SKY,
    ROWS_BELOW = 3,   /* in which a body that falls is not yet lost */
    AWAKE_RANGE = 23, /* columns ahead of Mario, beyond which nothing is born and nothing moves */
    MOST_ROUNDS = 8,
};

/* Mario's jump rises 66.5 pixels. A bounce rises 68.4, from up to 16 above anywhere in the enemy's
 * cell. A landing may lift him by 2. */
static const mv_gait of_mario = {{2, 0, 0.85F, 3, 10.92F, true},
                                 {{69, 8, 0.85F, 3, 10.92F}, {100, 8, 0.85F, 3, 10.92F}}};
static const mv_gait of_walker = {{1, 1, 0.85F, 2, 1.76F}, {{1, 1, 0.85F, 2, 1.76F}}};
/* A hop rises 59 in 12 steps, and a stomp stops the fall once. */
static const mv_gait of_hopper = {{62, 24, 0.95F, 0.6F, 1.76F}, {{62, 24, 0.95F, 0.6F, 1.76F}}};
/* A new shell rises by 8. A jolted one rises by 21, from anywhere in its cell. */
static const mv_gait of_shell = {{9, 4, 0.85F, 2, 11.01F},
                                 {{1, 1, 0.85F, 2, 11.01F}, {38, 6, 0.85F, 2, 11.01F}}};
/* A mushroom may be jolted while it sprouts. */
static const mv_gait of_mushroom = {{38, 6, 0.85F, 2, 1.76F},
                                    {{1, 1, 0.85F, 2, 1.76F}, {38, 6, 0.85F, 2, 1.76F}}};

/* Any actor that is near a block is taken to be wedged in it. */
static void start_actors(const mv_survey *l, int x, mv_rows first, bool is_jolted)
{
    const mv_surveyed *c = &l->columns[x];
    const mv_rows springs = is_jolted ? c->bumpable | c->bumpable >> 1 : 0;
    l->trails[x] = (mv_trail){first, springs, springs, c->cramped};
}

/* Heights count from a cell's bottom, so a koopa that may be in the air counts for the cell above
 * it too. Without wings it got there by falling from that row. */
static mv_rows new_shells(const mv_survey *l, int x, bool is_winged)
{
    const mv_rows koopas = l->trails[x].reached;
    mv_rows near = is_winged ? ~UINT64_C(0) : 0;
    for (int at = mv_max(x - 1, 0); at <= mv_min(x + 1, l->width - 1); at++)
        near |= l->trails[at].reached;
    return koopas | (koopas >> 1 & near);
}

/* Finds all cells in which there may ever be something to bounce on, or to grow by. */
static void follow_actors(mv_survey *l)
{
    for (int kind = MV_GOOMBA; kind <= MV_WINGED_GREEN_KOOPA; kind++) {
        for (int x = 0; x < l->width; x++)
            start_actors(l, x, l->columns[x].spawns[kind], false);
        const bool is_winged = mv_kind_table[kind].winged;
        mv_roam(l, is_winged ? &of_hopper : &of_walker, true);
        for (int x = 0; x < l->width; x++) {
            l->columns[x].targets |= l->trails[x].reached;
            l->columns[x].shells |= mv_kind_is_koopa(kind) ? new_shells(l, x, is_winged) : 0;
        }
    }
    for (int x = 0; x < l->width; x++)
        start_actors(l, x, l->columns[x].shells & l->stomps[x], true);
    mv_roam(l, &of_shell, true);
    for (int x = 0; x < l->width; x++) {
        l->columns[x].targets |= l->trails[x].reached;
        start_actors(l, x, l->columns[x].powerups | l->columns[x].powerups >> 1, true);
    }
    mv_roam(l, &of_mushroom, true);
    for (int x = 0; x < l->width; x++)
        l->columns[x].mushrooms = l->trails[x].reached;
}

/* When he is stopped by a wall, the framework works out int((x + 4) / 16 + 1) in single precision.
 * If x + 4 is the last number before 16 times a power of two, that rounds up, and puts him inside.
 */
static bool has_leaky_face(int x)
{
    return x > 0 && (x & (x - 1)) == 0;
}

static mv_rows with_two_below(mv_rows cells)
{
    return cells | cells << 1 | cells << 2;
}

/* Heights round toward zero, so a block in row 0 fills row -1 too. One who lands on it is inside
 * it, and may sink through. */
static mv_rows top_block(const mv_surveyed *c)
{
    const mv_rows top = (c->solid | c->hidden) & mv_sky_bit(0);
    return top | top >> 1;
}

static mv_trail mario_trail(const mv_survey *l, int x)
{
    const mv_surveyed *c = &l->columns[x];
    mv_rows targets = 0, mushrooms = 0, floor = 0;
    for (int at = mv_max(x - 2, 0); at <= mv_min(x + 2, l->width - 1); at++) {
        const mv_surveyed *near = &l->columns[at];
        mushrooms |= near->mushrooms;
        targets |= abs(at - x) <= 1 ? near->targets : 0;
        floor |= abs(at - x) <= 1 ? mv_footing(l, at, false) : 0;
    }
    /* He may stand up under a block, or grow into one. */
    const mv_rows growth = ((c->solid | c->hidden) << 1 & floor) |
                           (c->cramped & with_two_below(mushrooms | mushrooms >> 2));
    return (mv_trail){
        .springs = targets,
        /* His feet are up to 24 pixels above those of what he bounces on. */
        .over_springs = targets | targets >> 1 | targets >> 2,
        .traps = with_two_below(c->hidden) | top_block(c) | (has_leaky_face(x) ? c->cramped : 0) |
                 (l->may_grow ? growth : 0),
    };
}

static void survey_tiles(mv_surveyed *c, const mv_tall_column *from)
{
    *c = (mv_surveyed){(mv_rows)from->solid << SKY, (mv_rows)(from->floor | from->hidden) << SKY,
                       (mv_rows)from->hidden << SKY};
    c->bumpable = c->hidden;
    c->open = ~c->solid | mv_sky_bit(0);
    for (uint32_t left = from->solid; left; left &= left - 1) {
        const int row = __builtin_ctz(left), tile = from->tiles[row];
        c->bumpable |= mv_tile_is_bumpable(mv_tile_look(tile)) ? mv_sky_bit(row) : 0;
        c->bricks |= tile == MV_TILE_BRICK ? mv_sky_bit(row) : 0;
        if (tile == MV_TILE_BRICK_POWERUP || tile == MV_TILE_QUESTION_POWERUP)
            c->powerups |= mv_sky_bit(row);
    }
    c->cramped = with_two_below(c->solid | c->hidden) | top_block(c);
}

/* Takes in what could have an effect while he stays AWAKE_RANGE short of the horizon. */
static void survey(mv_survey *l, const mv_world *start, int horizon)
{
    const mv_tall_column *from = mv_world_framework(start)->columns;
    const bool creatures = start->state.creatures;
    l->may_grow = start->state.mario.mode != MV_SMALL;
    bool has_koopas = false;
    mv_rows muzzles = 0;
    for (int x = 0; x < l->width; x++) {
        mv_surveyed *c = &l->columns[x];
        survey_tiles(c, &from[x]);
        if (x > horizon) {
            c->powerups = 0;
            continue;
        }
        l->may_grow |= c->powerups != 0;
        muzzles |= creatures ? (mv_rows)from[x].muzzles << SKY : 0;
        for (uint32_t left = creatures ? from[x].spawn_rows : 0; left; left &= left - 1) {
            const int row = __builtin_ctz(left);
            c->spawns[from[x].spawns[row]] |= mv_sky_bit(row);
            has_koopas |= mv_kind_is_koopa(from[x].spawns[row]);
        }
    }
    for (int x = 0; x < l->width; x++) {
        mv_surveyed *c = &l->columns[x];
        c->targets = muzzles; /* a bullet flies for as long as he keeps up with it */
        c->open |= l->may_grow || has_koopas ? c->bricks : 0;
        const mv_rows face = has_leaky_face(x) ? c[-1].open & ~c->open : 0;
        c->open |= face;
        c->leaks = face != 0;
    }
}

static int last_column_within(mv_survey *l, const mv_world *start, int horizon)
{
    survey(l, start, horizon);
    follow_actors(l);
    for (int x = 0; x < l->width; x++)
        l->trails[x] = mario_trail(l, x);
    const mv_body *body = &start->state.mario.body;
    const int here = mv_cell_of(body->x);
    mv_trail *t = &l->trails[here];
    t->first = mv_sky_bit((int)floorf(body->y / MV_CELL));
    /* The framework's rule may start him inside a block, or with his head in one. */
    const mv_rows blocks = l->columns[here].solid;
    t->traps |= t->first & (blocks | (l->may_grow ? blocks << 1 : 0));
    mv_roam(l, &of_mario, l->may_grow || (t->first & blocks));
    int last = l->width - 1;
    while (l->work < MV_MOST_FLOOD_WORK && !l->trails[last].reached)
        last--;
    return last;
}

/* Returns whether he got near a koopa where he had not before. */
static bool add_stomps(const mv_survey *l)
{
    mv_rows added = 0;
    for (int x = 0; x < l->width; x++) {
        mv_rows near = 0;
        for (int at = mv_max(x - 2, 0); at <= mv_min(x + 2, l->width - 1); at++)
            near |= with_two_below(l->trails[at].reached) | l->trails[at].reached >> 1;
        added |= near & ~l->stomps[x] & l->columns[x].shells;
        l->stomps[x] |= near;
    }
    return added != 0;
}

mv_status mv_bound_reach(const mv_world *start, int *last_column, mv_reach *columns,
                         mv_error *error)
{
    const int width = mv_world_width(start), exit_x = start->state.exit_x;
    mv_survey l = {width, mv_sky_bit(mv_world_rows(start) + ROWS_BELOW) - 1,
                   calloc((size_t)width, sizeof(mv_surveyed)),
                   calloc((size_t)width, sizeof(mv_trail)), calloc((size_t)width, sizeof(mv_rows))};
    const mv_status status = l.columns && l.trails && l.stomps ? MV_OK : MV_NO_MEMORY(error);

    /* What lies far beyond his reach cannot help him, nor the shell of a koopa that he never meets.
     * But if he gets further than was assumed, it is all done again. The last round assumes the
     * most. */
    int last = mv_cell_of(start->state.mario.body.x);
    bool is_settled = false;
    for (int round = 1; status == MV_OK && last < exit_x && !is_settled; round++) {
        const int assumed = round < MOST_ROUNDS ? last : width;
        if (round == MOST_ROUNDS)
            memset(l.stomps, 0xFF, (size_t)width * sizeof(mv_rows));
        last = last_column_within(&l, start, assumed + AWAKE_RANGE);
        is_settled = !add_stomps(&l) && last <= assumed;
    }
    *last_column = mv_min(last, exit_x);
    for (int x = 0; status == MV_OK && columns && x < width; x++)
        columns[x] = (mv_reach){l.trails[x].reached, l.trails[x].wedged, l.columns[x].targets};
    free(l.columns);
    free(l.trails);
    free(l.stomps);
    return status;
}
