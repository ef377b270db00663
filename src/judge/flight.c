#include "judge/flight.h"

#include <math.h>
#include <stdlib.h>

enum {
    WIDEST_FLIGHT = 48, /* columns each way; more than any body covers from the sky to the depths */
    TOES = 8,           /* a body's width */
    SNAP = 16,          /* a wedged body that is blocked is put at the far side of its cell */
};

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

static ceiling ceiling_of(mv_flight f, bool is_wedged)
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

static ceilings ceilings_of(mv_flight f, bool is_large)
{
    return (ceilings){{ceiling_of(f, false), ceiling_of(f, true)}, is_large};
}

static mv_rows spread(mv_rows from, mv_rows open, bool is_up)
{
    if (!is_up) /* a carry runs down each stretch of open cells */
        return from | ((((open | from) + from) ^ (open | from)) & open);
    for (mv_rows next; (next = from | (from >> 1 & open)) != from;)
        from = next;
    return from;
}

typedef struct flood {
    int first, last; /* of the columns that it may enter */
    mv_rows allowed[2 * WIDEST_FLIGHT + 1], cells[2 * WIDEST_FLIGHT + 1];
} flood;

/* Sweeps to and fro, until a sweep adds nothing. */
static void spread_all(mv_survey *l, flood *f, bool is_loose, bool is_up)
{
    const int count = f->last - f->first + 1;
    bool grew = true;
    for (int sweep = 0; grew; sweep++) {
        grew = false;
        mv_rows beside = 0;
        for (int i = 0; i < count; i++) {
            const int at = sweep % 2 ? count - 1 - i : i;
            const mv_rows open = l->columns[f->first + at].open & f->allowed[at];
            const mv_rows cells = f->cells[at] | (beside & open);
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
static void mark_wedged(const mv_survey *l, const flood *f)
{
    for (bool grew = true; grew;) {
        grew = false;
        for (int x = f->first; x <= f->last; x++) {
            mv_trail *t = &l->trails[x];
            const mv_rows near =
                t->wedged | (x > f->first ? t[-1].wedged : 0) | (x < f->last ? t[1].wedged : 0);
            const mv_rows cells = (t->traps | near | near << 1 | near >> 1) &
                                  l->columns[x].cramped & f->cells[x - f->first] & ~t->wedged;
            t->wedged |= cells;
            grew |= cells != 0;
        }
    }
}

/* An empty flood, under a ceiling that is counted from a cell. A row is its bit's number. */
static void open_flood(const mv_survey *l, const ceiling *c, bool is_wedged, int x, int row,
                       flood *f)
{
    mv_rows sides[2][WIDEST_FLIGHT + 1];
    int counts[2];
    for (int side = 0; side < 2; side++) {
        int d = 0;
        for (int at = x, gain = 0; d <= WIDEST_FLIGHT && at >= 0 && at < l->width;
             at += side ? 1 : -1, d++) {
            const int top = row - c->rows_up[d - gain];
            sides[side][d] = top >= 64 ? 0 : l->all & UINT64_MAX << mv_max(top, 0);
            if (!sides[side][d])
                break;
            gain += is_wedged && side && l->columns[at].leaks;
        }
        counts[side] = d;
    }
    f->first = x - counts[0] + 1;
    f->last = x + counts[1] - 1;
    for (int at = f->first; at <= f->last; at++) {
        f->allowed[at - f->first] = sides[at > x][abs(at - x)];
        f->cells[at - f->first] = 0;
    }
}

/* Adds the cells of `from` that are traps to `to`, which is no narrower. Returns whether there are
 * any. */
static bool add_traps(const mv_survey *l, const flood *from, flood *to)
{
    mv_rows any = 0;
    for (int x = from->first; x <= from->last; x++) {
        const mv_rows traps = from->cells[x - from->first] & l->trails[x].traps;
        to->cells[x - to->first] |= traps;
        any |= traps;
    }
    return any != 0;
}

static void add_reached(const mv_survey *l, const flood *f)
{
    for (int x = f->first; x <= f->last; x++)
        l->trails[x].reached |= f->cells[x - f->first];
}

/* Adds a flight from a cell, whose height counts from `base`. It goes on by the looser rules from
 * each trap that it meets, and upward only if it met that on its way up. */
static void fly(mv_survey *l, const ceilings *c, bool is_wedged, int x, int row, int base)
{
    flood plain, loose;
    open_flood(l, &c->of[false], false, x, base, &plain);
    open_flood(l, &c->of[true], true, x, base, &loose);
    flood *first = is_wedged ? &loose : &plain;
    first->cells[x - first->first] = UINT64_C(1) << row;
    for (int is_up = 1; is_up >= 0; is_up--) {
        spread_all(l, &plain, false, is_up);
        is_wedged |= add_traps(l, &plain, &loose);
        if (is_wedged)
            spread_all(l, &loose, c->is_large, is_up);
    }
    add_reached(l, &plain);
    if (is_wedged) {
        add_reached(l, &loose);
        mark_wedged(l, &loose);
    }
}

/* `springs` has the rows that heights count from, each at or below a cell; or 0, for its own. */
static void fly_from_all(mv_survey *l, const ceilings *c, bool is_wedged, int x, mv_rows cells,
                         mv_rows springs)
{
    for (; cells && l->work < MV_MOST_FLOOD_WORK; cells &= cells - 1) {
        const int row = __builtin_ctzll(cells);
        fly(l, c, is_wedged, x, row, row + (springs ? __builtin_ctzll(springs >> row) : 0));
    }
}

/* On a floor, or with a toe in a platform. A wedged body may have its other toe there, or in any
 * block. */
mv_rows mv_footing(const mv_survey *l, int x, bool is_wedged)
{
    const mv_surveyed *c = &l->columns[x];
    mv_rows floor = c->floor;
    for (int at = mv_max(x - 1, 0); is_wedged && at <= mv_min(x + 1, l->width - 1); at++)
        floor |= l->columns[at].floor;
    return floor >> 1 | (is_wedged ? floor : floor & ~c->solid);
}

void mv_roam(mv_survey *l, const mv_gait *g, bool is_large)
{
    const ceilings first = ceilings_of(g->first, is_large);
    ceilings off[MV_WAYS_OFF] = {0};
    for (int way = 0; way < MV_WAYS_OFF && g->off[way].speed > 0; way++)
        off[way] = ceilings_of(g->off[way], is_large);
    for (int x = 0; x < l->width; x++)
        fly_from_all(l, &first, false, x, l->trails[x].first, 0);
    for (int x = 0; x < l->width;) {
        mv_trail *t = &l->trails[x];
        mv_rows any = 0;
        for (int i = 0; i < 2 * MV_WAYS_OFF; i++) {
            const int way = i / 2, is_wedged = i % 2;
            const mv_rows cells =
                (is_wedged ? t->wedged : t->reached) &
                (way == MV_OFF_FLOOR ? mv_footing(l, x, is_wedged) : t->over_springs) &
                ~t->launched[way][is_wedged];
            t->launched[way][is_wedged] |= cells;
            fly_from_all(l, &off[way], is_wedged, x, cells, way == MV_OFF_FLOOR ? 0 : t->springs);
            any |= cells;
        }
        x = any ? mv_max(x - WIDEST_FLIGHT, 0) : x + 1;
    }
}
