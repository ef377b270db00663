/* A body moves by flights: it leaves a floor or bounces, rises, and then falls. In a flight it gets
 * to a column no sooner than at top speed, and is by then no higher than at the top of its jump. So
 * a flight is a flood through open cells, under a ceiling that sinks with the distance. Each floor
 * that is flooded starts another. */
#include "judge/bound.h"

#include <math.h>
#include <stdlib.h>

/* A set of rows has bit SKY + r for row r, since bodies rise above the grid. */
typedef uint64_t rows;
enum { SKY = 24, ROWS_BELOW = 3 /* in which a body that falls is not yet lost */ };

enum {
    WIDEST_FLIGHT = 48, /* columns each way; more than any body covers from the sky to the depths */
    AWAKE_RANGE = 23,   /* columns ahead of Mario, beyond which nothing is born and nothing moves */
    MOST_HORIZONS = 6,
    TOES = 8,  /* a body's width */
    SNAP = 16, /* a body that is blocked while partly in a block is put at that cell's far side */
};

typedef struct column {
    rows solid, floor, spawns[MV_PLANT + 1];
    rows open;  /* not solid, or not for sure */
    bool leaks; /* it is open where it is solid, by the rounding that has_leaky_face() tells of */
} column;

/* The best that a body can do in a flight. */
typedef struct flight {
    float rise; /* at most, from the bottom of its cell */
    int hover;  /* steps, after which it falls at least as fast as from rest */
    float drag, gravity, speed;
    bool is_first; /* Mario's drop from the start, in the middle of a cell and at rest */
} flight;

/* Mario's jump rises 66.5 pixels. A bounce rises 68.4, from up to 12 above anywhere in his cell. A
 * landing may lift him by 2. */
static const flight drop = {2, 0, 0.85F, 3, 10.92F, true};
static const flight jump = {69, 8, 0.85F, 3, 10.92F, false};
static const flight bounce = {99, 8, 0.85F, 3, 10.92F, false};
/* A hop rises 59 in 12 steps, and a stomp stops the fall once. A jolt lifts a shell by 21. */
static const flight walk = {1, 1, 0.85F, 2, 1.76F, false};
static const flight hop = {62, 24, 0.95F, 0.6F, 1.76F, false};
static const flight slide = {38, 6, 0.85F, 2, 11.01F, false};

typedef struct level {
    int width, exit_x;
    rows all;
    column *columns;
    /* A large body can rise with its head in a block, and so pass through. Then only the way into
     * a column is checked, and not the way up or down it. */
    bool is_loose;
    bool has_hidden_blocks;
    /* By column. */
    rows *mario, *jumped, *bounced, *targets, *actors, *shells, *launched;
} level;

static rows row_bit(int row)
{
    return UINT64_C(1) << (SKY + row);
}

/* For each distance in columns, how many rows above its first a flight can be. */
typedef struct ceiling {
    int rows_up[WIDEST_FLIGHT + 2];
    bool is_loose;
} ceiling;

static ceiling ceiling_of(flight f, bool is_loose, bool snaps)
{
    ceiling c = {.is_loose = is_loose};
    float height = f.rise + (snaps ? SNAP : 0), vy = 0, way = 0, vx = f.is_first ? 0 : f.speed;
    int steps = 0;
    for (int distance = 0; distance < MV_COUNT(c.rows_up); distance++) {
        const float needed =
            (float)(distance * MV_CELL - (f.is_first ? 12 : MV_CELL + TOES) - (snaps ? SNAP : 0));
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

static rows spread(rows from, rows open, bool is_up)
{
    for (rows next; (next = from | ((is_up ? from >> 1 : from << 1) & open)) != from;)
        from = next;
    return from;
}

typedef struct flood {
    int first, last; /* of the columns that it may enter */
    rows allowed[2 * WIDEST_FLIGHT + 1], cells[2 * WIDEST_FLIGHT + 1];
} flood;

static void spread_all(const level *l, flood *f, bool is_loose, bool is_up)
{
    const int count = f->last - f->first + 1;
    for (bool grew = true; grew;) {
        grew = false;
        for (int i = 0; i < 2 * count; i++) {
            const int at = i < count ? i : 2 * count - 1 - i;
            const rows open = l->columns[f->first + at].open & f->allowed[at];
            const rows beside =
                (at > 0 ? f->cells[at - 1] : 0) | (at + 1 < count ? f->cells[at + 1] : 0);
            const rows cells =
                spread(f->cells[at] | (beside & open), is_loose ? f->allowed[at] : open, is_up);
            grew |= cells != f->cells[at];
            f->cells[at] = cells;
        }
    }
}

/* Adds a flight from a cell, whose row is given by its bit's number. */
static void fly(const level *l, const ceiling *c, int x, int bit, rows *reached)
{
    rows sides[2][WIDEST_FLIGHT + 1];
    int counts[2];
    for (int side = 0; side < 2; side++) {
        int d = 0;
        for (int at = x, gain = 0; d <= WIDEST_FLIGHT && at >= 0 && at < l->width;
             at += side ? 1 : -1, d++) {
            const int top = bit - c->rows_up[mv_max(d - gain, 0)];
            sides[side][d] = top >= 64 ? 0 : l->all & UINT64_MAX << mv_max(top, 0);
            if (!sides[side][d])
                break;
            gain += side && l->columns[at].leaks;
        }
        counts[side] = d;
    }
    flood f = {x - counts[0] + 1, x + counts[1] - 1};
    for (int at = f.first; at <= f.last; at++)
        f.allowed[at - f.first] = sides[at > x][abs(at - x)];
    f.cells[x - f.first] = UINT64_C(1) << bit;
    spread_all(l, &f, c->is_loose, true);
    spread_all(l, &f, c->is_loose, false);
    for (int at = f.first; at <= f.last; at++)
        reached[at] |= f.cells[at - f.first];
}

/* Flies from those of a column's cells that have not been flown from. Returns whether there were
 * any. */
static bool launch(const level *l, const ceiling *c, int x, rows cells, rows *done, rows *reached)
{
    cells &= ~done[x];
    done[x] |= cells;
    for (rows left = cells; left; left &= left - 1)
        fly(l, c, x, __builtin_ctzll(left), reached);
    return cells != 0;
}

static rows around(const level *l, const rows *cells, int x, int range)
{
    rows any = 0;
    for (int at = mv_max(x - range, 0); at <= mv_min(x + range, l->width - 1); at++)
        any |= cells[at];
    return any;
}

/* The cells of a column in which a body may be on the ground: on a floor, or with a toe in one. */
static rows footing(const level *l, int x, bool is_loose)
{
    rows floor = 0;
    for (int at = mv_max(x - is_loose, 0); at <= mv_min(x + is_loose, l->width - 1); at++)
        floor |= l->columns[at].floor;
    return floor | floor >> 1;
}

/* Goes on from every floor that is reached, and for Mario from every enemy too. */
static void roam(const level *l, const ceiling *c, const ceiling *off_enemy, rows *done,
                 rows *reached)
{
    for (int x = 0, first_again = 0; x < l->width; x = first_again) {
        bool flew = launch(l, c, x, reached[x] & footing(l, x, c->is_loose), done, reached);
        if (off_enemy) {
            /* His feet are within a column of it, and up to 24 pixels above its own. */
            const rows near = around(l, l->targets, x, 1 + c->is_loose);
            flew |= launch(l, off_enemy, x, reached[x] & (near | near >> 1 | near >> 2), l->bounced,
                           reached);
        }
        first_again = flew ? mv_max(x - WIDEST_FLIGHT, 0) : x + 1;
    }
}

/* Adds to the targets all cells that actors can get to from those in `cells`. */
static void add_roamers(const level *l, flight f, rows *cells)
{
    const ceiling c = ceiling_of(f, true, f.rise > 1);
    memset(l->launched, 0, (size_t)l->width * sizeof(rows));
    /* All the first cells are flown from, floor or not. The targets keep them meanwhile. */
    rows *first = l->bounced;
    memcpy(first, cells, (size_t)l->width * sizeof(rows));
    for (int x = 0; x < l->width; x++)
        launch(l, &c, x, first[x], l->launched, cells);
    roam(l, &c, NULL, l->launched, cells);
    for (int x = 0; x < l->width; x++)
        l->targets[x] |= cells[x];
}

/* All cells in which there may ever be something to bounce on. */
static void find_targets(const level *l, int horizon, rows muzzles)
{
    for (int x = 0; x < l->width; x++) {
        l->targets[x] = muzzles; /* a bullet flies for as long as he keeps up with it */
        l->shells[x] = 0;
    }
    for (int kind = MV_GOOMBA; kind <= MV_WINGED_GREEN_KOOPA; kind++) {
        for (int x = 0; x < l->width; x++)
            l->actors[x] = x <= horizon ? l->columns[x].spawns[kind] : 0;
        add_roamers(l, mv_kind_table[kind].winged ? hop : walk, l->actors);
        for (int x = 0; mv_kind_is_koopa(kind) && x < l->width; x++)
            l->shells[x] |= l->actors[x];
    }
    add_roamers(l, slide, l->shells);
}

/* When he is stopped by a wall, the framework works out int((x + 4) / 16 + 1) in single precision.
 * If x + 4 is the last number before 16 times a power of two, that rounds up, and puts him inside.
 */
static bool has_leaky_face(int x)
{
    return x > 0 && (x & (x - 1)) == 0;
}

static rows rows_with(const mv_tall_column *c, int tile)
{
    rows found = 0;
    for (int row = 0; row < MV_MAX_ROWS; row++)
        found |= c->tiles[row] == tile ? row_bit(row) : 0;
    return found;
}

/* Takes in what could have an effect while he stays AWAKE_RANGE short of the horizon. Returns the
 * rows of the cannons. */
static rows survey(level *l, const mv_world *start, int horizon)
{
    const mv_tall_column *from = mv_world_framework(start)->columns;
    const mv_body *body = &start->state.mario.body;
    const bool creatures = start->state.creatures;
    /* The framework's rule may start him inside a block. */
    l->is_loose = start->state.mario.mode != MV_SMALL ||
                  (from[mv_cell_of(body->x)].solid & mv_tall_bit(mv_cell_of(body->y)));
    bool has_koopas = false;
    rows muzzles = 0;
    for (int x = 0; x < l->width; x++) {
        column *c = &l->columns[x];
        *c = (column){(rows)from[x].solid << SKY, (rows)(from[x].floor | from[x].hidden) << SKY};
        if (x > horizon)
            continue;
        l->is_loose |= rows_with(&from[x], MV_TILE_BRICK_POWERUP) ||
                       rows_with(&from[x], MV_TILE_QUESTION_POWERUP);
        l->has_hidden_blocks |= from[x].hidden != 0;
        muzzles |= creatures ? (rows)from[x].muzzles << SKY : 0;
        for (uint32_t left = creatures ? from[x].spawn_rows : 0; left; left &= left - 1) {
            const int row = __builtin_ctz(left);
            c->spawns[from[x].spawns[row]] |= row_bit(row);
            has_koopas |= mv_kind_is_koopa(from[x].spawns[row]);
        }
    }
    for (int x = 0; x < l->width; x++) {
        column *c = &l->columns[x];
        const rows broken = l->is_loose || has_koopas ? rows_with(&from[x], MV_TILE_BRICK) : 0;
        /* Heights round toward zero, so one who lands on row 0 is in it, and may sink through. */
        c->open = ~c->solid | broken | row_bit(0);
        const rows face = has_leaky_face(x) ? c[-1].open & ~c->open : 0;
        c->open |= face;
        c->leaks = face != 0;
    }
    return muzzles;
}

static int last_column_within(level *l, const mv_world *start, int horizon)
{
    find_targets(l, horizon, survey(l, start, horizon));
    const bool snaps = l->is_loose || l->has_hidden_blocks;
    const ceiling first = ceiling_of(drop, l->is_loose, snaps),
                  off_floor = ceiling_of(jump, l->is_loose, snaps),
                  off_enemy = ceiling_of(bounce, l->is_loose, snaps);
    for (int x = 0; x < l->width; x++)
        l->mario[x] = l->jumped[x] = l->bounced[x] = 0;
    const mv_body *body = &start->state.mario.body;
    fly(l, &first, mv_cell_of(body->x), SKY + (int)floorf(body->y / MV_CELL), l->mario);
    roam(l, &off_floor, &off_enemy, l->jumped, l->mario);
    int last = l->width - 1;
    while (!l->mario[last])
        last--;
    return last;
}

mv_status mv_bound_reach(const mv_world *start, int *last_column, mv_error *error)
{
    const size_t width = (size_t)mv_world_width(start);
    level l = {(int)width, start->state.exit_x, row_bit(mv_world_rows(start) + ROWS_BELOW) - 1,
               calloc(width, sizeof(column))};
    rows **sets[] = {&l.mario,  &l.jumped, &l.bounced, &l.targets,
                     &l.actors, &l.shells, &l.launched};
    rows *room = calloc(MV_COUNT(sets) * width, sizeof *room);
    for (int i = 0; room && i < MV_COUNT(sets); i++)
        *sets[i] = room + (size_t)i * width;

    /* What lies far beyond his reach cannot help him. But if he gets nearer than was assumed, it is
     * all done again. */
    int horizon = -1, last = mv_cell_of(start->state.mario.body.x);
    for (int round = 1; room && l.columns && last < l.exit_x && last + AWAKE_RANGE > horizon;
         round++) {
        horizon = (round < MOST_HORIZONS ? last : l.width) + AWAKE_RANGE;
        last = last_column_within(&l, start, horizon);
    }
    *last_column = mv_min(last, l.exit_x);
    const mv_status status = room && l.columns ? MV_OK : MV_NO_MEMORY(error);
    free(room);
    free(l.columns);
    return status;
}
