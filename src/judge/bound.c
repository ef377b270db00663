/* A body moves by flights: it leaves a floor or bounces, rises, and then falls. In a flight it gets
 * to a column no sooner than at top speed, and is by then no higher than at the top of its jump. So
 * a flight is a flood through open cells, under a ceiling that sinks with the distance. Each floor
 * that is flooded starts another.
 *
 * A body is wedged when a part of it is inside a block. The game then moves it in ways that it
 * otherwise cannot, so a flight on which that may happen is flooded again, by looser rules. */
#include "judge/bound.h"

#include <math.h>
#include <stdlib.h>

/* A set of rows has bit SKY + r for row r, since bodies rise above the grid. */
typedef uint64_t rows;
enum { SKY = MV_BOUND_SKY, ROWS_BELOW = 3 /* in which a body that falls is not yet lost */ };

enum {
    WIDEST_FLIGHT = 48, /* columns each way; more than any body covers from the sky to the depths */
    AWAKE_RANGE = 23,   /* columns ahead of Mario, beyond which nothing is born and nothing moves */
    MOST_HORIZONS = 6,
    MOST_WORK = 40000000, /* columns swept, after which it gives up */
    TOES = 8,             /* a body's width */
    SNAP = 16,            /* a wedged body that is blocked is put at the far side of its cell */
};

typedef struct column {
    rows solid, floor, hidden, bumpable, bricks, spawns[MV_PLANT + 1], powerups;
    rows open;    /* not solid, or not for sure */
    rows cramped; /* with its feet here, a body may overlap a block */
    bool leaks;   /* it is open where it is solid, by the rounding that has_leaky_face() tells of */
    rows targets; /* there may be something to bounce on */
    rows koopas, mushrooms;
} column;

/* A flight begins on a floor, or else on a spring: an enemy for Mario, and for an actor a block
 * that jolts it. */
enum { OFF_FLOOR, OFF_SPRING, WAYS_OFF };

/* A column, for the one body that is being followed. */
typedef struct trail {
    rows first, springs;
    rows traps; /* here it may become wedged */
    rows reached, wedged;
    rows launched[WAYS_OFF][2]; /* free, and wedged */
} trail;

/* The best that a body can do in a flight. */
typedef struct flight {
    float rise; /* at most, from the bottom of its cell */
    int hover;  /* steps, after which it falls at least as fast as from rest */
    float drag, gravity, speed;
    bool is_first; /* Mario's drop from the start, in the middle of a cell and at rest */
} flight;

typedef struct gait {
    flight first, off[WAYS_OFF];
} gait;

/* Mario's jump rises 66.5 pixels. A bounce rises 68.4, from up to 12 above anywhere in his cell. A
 * landing may lift him by 2. */
static const gait of_mario = {{2, 0, 0.85F, 3, 10.92F, true},
                              {{69, 8, 0.85F, 3, 10.92F}, {99, 8, 0.85F, 3, 10.92F}}};
static const gait of_walker = {{1, 1, 0.85F, 2, 1.76F}, {{1, 1, 0.85F, 2, 1.76F}}};
/* A hop rises 59 in 12 steps, and a stomp stops the fall once. */
static const gait of_hopper = {{62, 24, 0.95F, 0.6F, 1.76F}, {{62, 24, 0.95F, 0.6F, 1.76F}}};
/* A new shell rises by 8, and a jolted one by 21, from anywhere in its cell. */
static const gait of_shell = {{25, 4, 0.85F, 2, 11.01F},
                              {{1, 1, 0.85F, 2, 11.01F}, {38, 6, 0.85F, 2, 11.01F}}};
/* A mushroom may be jolted while it sprouts. */
static const gait of_mushroom = {{38, 6, 0.85F, 2, 1.76F},
                                 {{1, 1, 0.85F, 2, 1.76F}, {38, 6, 0.85F, 2, 1.76F}}};

typedef struct level {
    int width;
    rows all;
    column *columns;
    trail *trails;
    bool may_grow;
    int work;
} level;

static rows row_bit(int row)
{
    return UINT64_C(1) << (SKY + row);
}

/* For each distance in columns, how many rows above its first a flight can be. */
typedef struct ceiling {
    int rows_up[WIDEST_FLIGHT + 2];
} ceiling;

/* A kind of flight, for a body that is free and for one that is wedged. */
typedef struct ceilings {
    ceiling of[2];
    /* A large body can rise with its head in a block, and so pass through. Then only the way into
     * a column is checked, and not the way up or down it. */
    bool is_large;
} ceilings;

static ceiling ceiling_of(flight f, bool is_wedged)
{
    ceiling c;
    float height = f.rise + (is_wedged && f.hover > 1 ? SNAP : 0);
    float vy = 0, way = 0, vx = f.is_first ? 0 : f.speed;
    int steps = 0;
    for (int distance = 0; distance < MV_COUNT(c.rows_up); distance++) {
        const float needed = (float)(distance * MV_CELL - (f.is_first ? 12 : MV_CELL + TOES) -
                                     (is_wedged ? SNAP : 0));
        /* A step goes sideways first, so it enters a column at the height of the step before. */
        for (; way + fminf(vx + 1.2F, f.speed) < needed; steps++) {
            vx = fminf(vx + 1.2F, f.speed);
            way += vx;
            height -= vy;
            vy = steps + 1 < f.hover ? 0 : vy * f.drag + (steps < f.hover ? 0 : f.gravity);
        }
        c.rows_up[distance] = (int)floorf((height + 1) / MV_CELL);
    }
    return c;
}

static ceilings ceilings_of(flight f, bool is_large)
{
    return (ceilings){{ceiling_of(f, false), ceiling_of(f, true)}, is_large};
}

static rows spread(rows from, rows open, bool is_up)
{
    if (!is_up) /* a carry runs down each stretch of open cells */
        return from | ((((open | from) + from) ^ (open | from)) & open);
    for (rows next; (next = from | (from >> 1 & open)) != from;)
        from = next;
    return from;
}

typedef struct flood {
    int first, last; /* of the columns that it may enter */
    rows allowed[2 * WIDEST_FLIGHT + 1], cells[2 * WIDEST_FLIGHT + 1];
} flood;

/* Sweeps to and fro, until a sweep adds nothing. */
static void spread_all(level *l, flood *f, bool is_loose, bool is_up)
{
    const int count = f->last - f->first + 1;
    bool grew = true;
    for (int sweep = 0; grew; sweep++) {
        grew = false;
        rows beside = 0;
        for (int i = 0; i < count; i++) {
            const int at = sweep % 2 ? count - 1 - i : i;
            const rows open = l->columns[f->first + at].open & f->allowed[at];
            const rows cells = f->cells[at] | (beside & open);
            if (sweep == 0 || cells != f->cells[at]) {
                f->cells[at] = spread(cells, is_loose ? f->allowed[at] : open, is_up);
                grew = true;
            }
            beside = f->cells[at];
        }
        l->work += count;
    }
}

/* A body that has come free stays so until it meets another trap. So it is wedged only in cramped
 * cells that hang together with one. */
static void mark_wedged(const level *l, const flood *f)
{
    for (bool grew = true; grew;) {
        grew = false;
        for (int x = f->first; x <= f->last; x++) {
            trail *t = &l->trails[x];
            const rows near =
                t->wedged | (x > f->first ? t[-1].wedged : 0) | (x < f->last ? t[1].wedged : 0);
            const rows cells = (t->traps | near | near << 1 | near >> 1) & l->columns[x].cramped &
                               f->cells[x - f->first] & ~t->wedged;
            t->wedged |= cells;
            grew |= cells != 0;
        }
    }
}

/* Adds a flight from a cell, whose row is given by its bit's number. Returns whether it meets a
 * trap. */
static bool fly(level *l, const ceilings *c, bool is_wedged, int x, int bit)
{
    rows sides[2][WIDEST_FLIGHT + 1];
    int counts[2];
    for (int side = 0; side < 2; side++) {
        int d = 0;
        for (int at = x, gain = 0; d <= WIDEST_FLIGHT && at >= 0 && at < l->width;
             at += side ? 1 : -1, d++) {
            const int top = bit - c->of[is_wedged].rows_up[mv_max(d - gain, 0)];
            sides[side][d] = top >= 64 ? 0 : l->all & UINT64_MAX << mv_max(top, 0);
            if (!sides[side][d])
                break;
            gain += is_wedged && side && l->columns[at].leaks;
        }
        counts[side] = d;
    }
    flood f = {x - counts[0] + 1, x + counts[1] - 1};
    for (int at = f.first; at <= f.last; at++)
        f.allowed[at - f.first] = sides[at > x][abs(at - x)];
    f.cells[x - f.first] = UINT64_C(1) << bit;
    spread_all(l, &f, is_wedged && c->is_large, true);
    spread_all(l, &f, is_wedged && c->is_large, false);
    rows traps = 0;
    for (int at = f.first; at <= f.last; at++) {
        l->trails[at].reached |= f.cells[at - f.first];
        traps |= f.cells[at - f.first] & l->trails[at].traps;
    }
    if (is_wedged)
        mark_wedged(l, &f);
    return traps != 0;
}

static void fly_from_all(level *l, const ceilings *c, bool is_wedged, int x, rows cells)
{
    for (; cells && l->work < MOST_WORK; cells &= cells - 1)
        if (fly(l, c, is_wedged, x, __builtin_ctzll(cells)) && !is_wedged)
            fly(l, c, true, x, __builtin_ctzll(cells));
}

/* The cells of a column in which a body may be on the ground: on a floor, or with a toe in a
 * platform. A wedged one may have its other toe there, or in any block. */
static rows footing(const level *l, int x, bool is_wedged)
{
    const column *c = &l->columns[x];
    rows floor = c->floor;
    for (int at = mv_max(x - 1, 0); is_wedged && at <= mv_min(x + 1, l->width - 1); at++)
        floor |= l->columns[at].floor;
    return floor >> 1 | (is_wedged ? floor : floor & ~c->solid);
}

/* Follows a body from its first cells, and on from every floor and spring that it reaches. */
static void roam(level *l, const gait *g, bool is_large)
{
    const ceilings first = ceilings_of(g->first, is_large);
    ceilings off[WAYS_OFF];
    for (int way = 0; way < WAYS_OFF && g->off[way].speed > 0; way++)
        off[way] = ceilings_of(g->off[way], is_large);
    for (int x = 0; x < l->width; x++)
        fly_from_all(l, &first, false, x, l->trails[x].first);
    for (int x = 0; x < l->width;) {
        trail *t = &l->trails[x];
        rows any = 0;
        for (int i = 0; i < 2 * WAYS_OFF; i++) {
            const int way = i / 2, is_wedged = i % 2;
            const rows cells = (is_wedged ? t->wedged : t->reached) &
                               (way == OFF_FLOOR ? footing(l, x, is_wedged) : t->springs) &
                               ~t->launched[way][is_wedged];
            t->launched[way][is_wedged] |= cells;
            fly_from_all(l, &off[way], is_wedged, x, cells);
            any |= cells;
        }
        x = any ? mv_max(x - WIDEST_FLIGHT, 0) : x + 1;
    }
}

/* Any actor that is near a block is taken to be wedged in it. */
static void start_actors(const level *l, int x, rows first, bool is_jolted)
{
    const column *c = &l->columns[x];
    l->trails[x] = (trail){first, is_jolted ? c->bumpable | c->bumpable >> 1 : 0, c->cramped};
}

/* Finds all cells in which there may ever be something to bounce on, or to grow by. */
static void follow_actors(level *l)
{
    for (int kind = MV_GOOMBA; kind <= MV_WINGED_GREEN_KOOPA; kind++) {
        for (int x = 0; x < l->width; x++)
            start_actors(l, x, l->columns[x].spawns[kind], false);
        roam(l, mv_kind_table[kind].winged ? &of_hopper : &of_walker, true);
        for (int x = 0; x < l->width; x++) {
            l->columns[x].targets |= l->trails[x].reached;
            l->columns[x].koopas |= mv_kind_is_koopa(kind) ? l->trails[x].reached : 0;
        }
    }
    for (int x = 0; x < l->width; x++)
        start_actors(l, x, l->columns[x].koopas, true);
    roam(l, &of_shell, true);
    for (int x = 0; x < l->width; x++) {
        l->columns[x].targets |= l->trails[x].reached;
        start_actors(l, x, l->columns[x].powerups | l->columns[x].powerups >> 1, true);
    }
    roam(l, &of_mushroom, true);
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

static rows with_two_below(rows cells)
{
    return cells | cells << 1 | cells << 2;
}

/* Heights round toward zero, so a block in row 0 fills row -1 too. One who lands on it is inside
 * it, and may sink through. */
static rows top_block(const column *c)
{
    const rows top = (c->solid | c->hidden) & row_bit(0);
    return top | top >> 1;
}

static trail mario_trail(const level *l, int x)
{
    const column *c = &l->columns[x];
    rows targets = 0, mushrooms = 0, floor = 0;
    for (int at = mv_max(x - 2, 0); at <= mv_min(x + 2, l->width - 1); at++) {
        const column *near = &l->columns[at];
        mushrooms |= near->mushrooms;
        targets |= abs(at - x) <= 1 ? near->targets : 0;
        floor |= abs(at - x) <= 1 ? footing(l, at, false) : 0;
    }
    /* He may stand up under a block, or grow into one. */
    const rows growth = ((c->solid | c->hidden) << 1 & floor) |
                        (c->cramped & with_two_below(mushrooms | mushrooms >> 2));
    return (trail){
        /* His feet are up to 24 pixels above those of what he bounces on. */
        .springs = targets | targets >> 1 | targets >> 2,
        .traps = with_two_below(c->hidden) | top_block(c) | (has_leaky_face(x) ? c->cramped : 0) |
                 (l->may_grow ? growth : 0),
    };
}

static void survey_tiles(column *c, const mv_tall_column *from)
{
    *c = (column){(rows)from->solid << SKY, (rows)(from->floor | from->hidden) << SKY,
                  (rows)from->hidden << SKY};
    c->bumpable = c->hidden;
    c->open = ~c->solid | row_bit(0);
    for (uint32_t left = from->solid; left; left &= left - 1) {
        const int row = __builtin_ctz(left), tile = from->tiles[row];
        c->bumpable |= mv_tile_is_bumpable(mv_tile_look(tile)) ? row_bit(row) : 0;
        c->bricks |= tile == MV_TILE_BRICK ? row_bit(row) : 0;
        if (tile == MV_TILE_BRICK_POWERUP || tile == MV_TILE_QUESTION_POWERUP)
            c->powerups |= row_bit(row);
    }
    c->cramped = with_two_below(c->solid | c->hidden) | top_block(c);
}

/* Takes in what could have an effect while he stays AWAKE_RANGE short of the horizon. */
static void survey(level *l, const mv_world *start, int horizon)
{
    const mv_tall_column *from = mv_world_framework(start)->columns;
    const bool creatures = start->state.creatures;
    l->may_grow = start->state.mario.mode != MV_SMALL;
    bool has_koopas = false;
    rows muzzles = 0;
    for (int x = 0; x < l->width; x++) {
        column *c = &l->columns[x];
        survey_tiles(c, &from[x]);
        if (x > horizon) {
            c->powerups = 0;
            continue;
        }
        l->may_grow |= c->powerups != 0;
        muzzles |= creatures ? (rows)from[x].muzzles << SKY : 0;
        for (uint32_t left = creatures ? from[x].spawn_rows : 0; left; left &= left - 1) {
            const int row = __builtin_ctz(left);
            c->spawns[from[x].spawns[row]] |= row_bit(row);
            has_koopas |= mv_kind_is_koopa(from[x].spawns[row]);
        }
    }
    for (int x = 0; x < l->width; x++) {
        column *c = &l->columns[x];
        c->targets = muzzles; /* a bullet flies for as long as he keeps up with it */
        c->open |= l->may_grow || has_koopas ? c->bricks : 0;
        const rows face = has_leaky_face(x) ? c[-1].open & ~c->open : 0;
        c->open |= face;
        c->leaks = face != 0;
    }
}

static int last_column_within(level *l, const mv_world *start, int horizon)
{
    survey(l, start, horizon);
    follow_actors(l);
    for (int x = 0; x < l->width; x++)
        l->trails[x] = mario_trail(l, x);
    const mv_body *body = &start->state.mario.body;
    const int here = mv_cell_of(body->x);
    trail *t = &l->trails[here];
    t->first = row_bit((int)floorf(body->y / MV_CELL));
    /* The framework's rule may start him inside a block, or with his head in one. */
    const rows blocks = l->columns[here].solid;
    t->traps |= t->first & (blocks | (l->may_grow ? blocks << 1 : 0));
    roam(l, &of_mario, l->may_grow || (t->first & blocks));
    int last = l->width - 1;
    while (l->work < MOST_WORK && !l->trails[last].reached)
        last--;
    return last;
}

mv_status mv_bound_reach(const mv_world *start, int *last_column, mv_reach *columns,
                         mv_error *error)
{
    const int width = mv_world_width(start), exit_x = start->state.exit_x;
    level l = {width, row_bit(mv_world_rows(start) + ROWS_BELOW) - 1,
               calloc((size_t)width, sizeof(column)), calloc((size_t)width, sizeof(trail))};
    const mv_status status = l.columns && l.trails ? MV_OK : MV_NO_MEMORY(error);

    /* What lies far beyond his reach cannot help him. But if he gets nearer than was assumed, it is
     * all done again. */
    int horizon = -1, last = mv_cell_of(start->state.mario.body.x);
    for (int round = 1; status == MV_OK && last < exit_x && last + AWAKE_RANGE > horizon; round++) {
        horizon = (round < MOST_HORIZONS ? last : width) + AWAKE_RANGE;
        last = last_column_within(&l, start, horizon);
    }
    *last_column = mv_min(last, exit_x);
    for (int x = 0; status == MV_OK && columns && x < width; x++)
        columns[x] = (mv_reach){l.trails[x].reached, l.trails[x].wedged, l.columns[x].targets};
    free(l.columns);
    free(l.trails);
    return status;
}
