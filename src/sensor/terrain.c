#include "sensor/terrain.h"

#include <math.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "sensor/surroundings.h"

enum { BEHIND = 4, COLUMNS = BEHIND + 1 + MV_VIEW_REACH, ROWS = 15 };
enum { FULL_JUMP_LIFT = 16, CEILING_COLUMNS = 4 };

typedef mv_sensed_terrain view; /* from BEHIND columns before his */

/* The columns that have something in the given rows. */
MV_INLINE unsigned columns_with(const uint16_t *columns, unsigned rows)
{
#ifdef __SSE2__
    const __m128i wanted = _mm_set1_epi16((short)rows), *halves = (const __m128i *)columns;
    const __m128i found =
        _mm_packs_epi16(_mm_loadu_si128(halves) & wanted, _mm_loadu_si128(halves + 1) & wanted);
    return (unsigned)_mm_movemask_epi8(_mm_cmpgt_epi8(found, _mm_setzero_si128())) &
           ((1U << COLUMNS) - 1);
#else
    unsigned set = 0;
    for (int i = 0; i < COLUMNS; i++)
        set |= (unsigned)((columns[i] & rows) != 0) << i;
    return set;
#endif
}

void mv_look_at_terrain(mv_sensing *s, const mv_observation *seen)
{
    view *v = &s->terrain;
    const int column = (int)(s->mario.x / MV_CELL);
    v->row = (int)(s->mario.y / MV_CELL);
    v->left = (float)((column - BEHIND) * MV_CELL) - s->mario.x;
    uint16_t shown[MV_SENSED_LANES], ledges[MV_SENSED_LANES];
    mv_see_level_rows(seen, -BEHIND, MV_SENSED_LANES, shown, ledges);
    const unsigned bottom = 1U << (ROWS - 1);
    /* From high up the bottom is out of view, and then no pit is seen. */
    const uint16_t unseen = v->row + MV_VIEW_REACH < ROWS - 1 ? bottom : 0;
    v->is_generated = mv_see_is_generated(seen);
    const uint16_t earth = mv_earth_rows(seen);
#pragma GCC unroll 1
    for (int i = 0; i < MV_SENSED_LANES; i++) {
        v->solid[i] = mv_with_earth_filled(shown[i] & ~ledges[i], earth) | unseen;
        v->floors[i] = v->solid[i] | ledges[i];
    }
    const unsigned in_level = (1U << COLUMNS) - (1U << mv_clamp(BEHIND - column, 0, BEHIND));
    /* On a drawn level, anything at the height of his feet or lower would catch him. */
    const unsigned catching =
        v->is_generated ? bottom : 2 * bottom - (1U << mv_clamp(v->row, 0, ROWS - 1));
    v->pits = in_level & ~columns_with(v->floors, catching);
}

/* The first member of a set from `first` up; COLUMNS, which is also ROWS, if there is none. */
static int next_in(unsigned set, int first)
{
    _Static_assert(COLUMNS == ROWS, "one end serves both kinds of set");
    return __builtin_ctz(set >> first << first | 1U << COLUMNS);
}

/* One more than the last member before `end`; 0 if there is none. */
static int after_last_in(unsigned set, int end)
{
    return 31 - __builtin_clz((set & ((1U << end) - 1)) << 1 | 1);
}

static float distance_to(const view *v, int column)
{
    return column == COLUMNS ? MV_OUT_OF_VIEW : v->left + (float)(column * MV_CELL);
}

/* Of a row's top, over his feet. */
static float height_of(const mv_sensing *s, int row)
{
    return s->mario.y + 1 - (float)(row * MV_CELL);
}

/* The top of what is solid from the bottom up; on a drawn level, of what would catch him. */
static int surface_row(const view *v, int column)
{
    const int floor =
        v->is_generated ? ROWS : next_in(v->floors[column], mv_clamp(v->row, 0, ROWS - 1));
    return floor < ROWS && !(v->solid[column] >> floor & 1)
               ? floor
               : after_last_in(~v->solid[column], floor);
}

typedef struct pit {
    int start, end; /* both COLUMNS if there is none */
} pit;

/* The pit that holds the column, or else the next. */
static pit pit_from(const view *v, int column)
{
    const int inside = next_in(v->pits, column);
    return (pit){inside == column ? after_last_in(~v->pits, column) : inside,
                 next_in(~v->pits, inside)};
}

void mv_sense_pit(mv_sensing *s)
{
    const view *v = &s->terrain;
    const pit p = pit_from(v, BEHIND);
    const bool end_is_seen = p.end < COLUMNS;
    const int next = next_in(v->pits, p.end);
    MV_REPORT(s, PIT_DISTANCE, distance_to(v, p.start));
    MV_REPORT(s, PIT_WIDTH, p.end - p.start);
    MV_REPORT(s, PIT_END, distance_to(v, p.end));
    MV_REPORT(s, PIT_END_HEIGHT,
              end_is_seen ? height_of(s, surface_row(v, p.end)) : MV_OUT_OF_VIEW);
    MV_REPORT(s, PIT_END_ROOM, next < COLUMNS ? next - p.end : MV_OUT_OF_VIEW);
}

static int feet_row(const view *v)
{
    return mv_clamp(v->row, 0, ROWS - 1);
}

static int head_row(const mv_sensing *s, const view *v)
{
    const float height = s->mario.mode == MV_SMALL ? 12 : 24;
    return mv_clamp((int)((s->mario.y - height) / MV_CELL), 0, feet_row(v));
}

void mv_sense_walls(mv_sensing *s)
{
    const view *v = &s->terrain;
    const int head = head_row(s, v);
    const unsigned body = s->mario.y < 0 ? 0 : (2U << feet_row(v)) - (1U << head);
    const unsigned walls = columns_with(v->solid, body);
    const int wall = next_in(walls, BEHIND + 1), behind = after_last_in(walls, BEHIND);
    MV_REPORT(s, WALL_DISTANCE, distance_to(v, wall));
    MV_REPORT(s, WALL_HEIGHT,
              wall < COLUMNS
                  ? height_of(s, after_last_in(~v->solid[wall], next_in(v->solid[wall], head)))
                  : 0);
    MV_REPORT(s, WALL_BEHIND, behind ? -distance_to(v, behind) : MV_OUT_OF_VIEW);
}

void mv_sense_ground(mv_sensing *s)
{
    const view *v = &s->terrain;
    const int ground = next_in(v->floors[BEHIND], s->mario.y < 0 ? 0 : feet_row(v) + 1);
    const unsigned drops = ~columns_with(v->floors, 1U << ground);
    MV_REPORT(s, GROUND_BELOW, ground < ROWS ? -height_of(s, ground) : MV_OUT_OF_VIEW);
    MV_REPORT(s, EDGE_DISTANCE, distance_to(v, next_in(drops, BEHIND)));
}

void mv_sense_headroom(mv_sensing *s)
{
    const view *v = &s->terrain;
    unsigned ceilings = 0;
    for (int i = BEHIND; i < BEHIND + CEILING_COLUMNS; i++)
        ceilings |= v->solid[i] & ((1U << surface_row(v, i)) - 1);
    const int ceiling = after_last_in(ceilings, head_row(s, v));
    MV_REPORT(s, HEADROOM, ceiling ? height_of(s, ceiling) : MV_OUT_OF_VIEW);
}

static int column_at(const view *v, float dx)
{
    return mv_clamp((int)((dx - v->left) / MV_CELL), 0, COLUMNS - 1);
}

/* The arc down to the ground at a column. Over a pit, that is the height of its far edge. */
static mv_arc arc_down_to(const mv_sensing *s, const view *v, int column)
{
    const int bank = next_in(~v->pits, column);
    const float height = height_of(s, bank < COLUMNS ? surface_row(v, bank) : ROWS - 2);
    const float lift = s->mario.on_ground ? FULL_JUMP_LIFT : s->speed_y;
    const float square = lift * lift - 4 * height;
    const float steps = square < 0 ? lift / 2 : (lift + sqrtf(square)) / 2;
    return (mv_arc){lift, steps > 0 ? steps : 0, steps > 0 ? steps * s->speed_x : 0, height};
}

MV_FLAT void mv_sense_arc(mv_sensing *s)
{
    const view *v = &s->terrain;
    const mv_arc rough = arc_down_to(s, v, BEHIND);
    s->arc = arc_down_to(s, v, column_at(v, rough.landing_x));
    MV_REPORT(s, LANDING_DISTANCE, s->arc.landing_x);
}

void mv_sense_landing(mv_sensing *s)
{
    const view *v = &s->terrain;
    if (!v->pits) {
        MV_REPORT(s, LANDING_TO_PIT, MV_OUT_OF_VIEW);
        MV_REPORT(s, LANDING_PAST_PIT, MV_OUT_OF_VIEW);
        return;
    }
    const float x = mv_arc_of(s)->landing_x;
    const int column = column_at(v, x);
    const pit p = pit_from(v, column);
    const int edge = p.start <= column ? p.end : after_last_in(v->pits, column);
    MV_REPORT(s, LANDING_TO_PIT, distance_to(v, p.start) - x);
    MV_REPORT(s, LANDING_PAST_PIT, edge >= BEHIND ? x - distance_to(v, edge) : MV_OUT_OF_VIEW);
}

/* How far he gets in so many steps, while his speed closes in on a top speed. */
static float travel(float speed, float top_speed, float steps)
{
    return top_speed * steps + (speed - top_speed) * steps * 11.5F / (steps + 12);
}

static const float top_speed = 10.9F;

static float reach_past(const mv_sensing *s, const view *v)
{
    const pit p = pit_from(v, BEHIND);
    const float steps = arc_down_to(s, v, mv_min(p.end, COLUMNS - 1)).steps;
    return travel(s->speed_x, top_speed, steps) - (v->left + (float)(p.end * MV_CELL));
}

static float brake_before(const mv_sensing *s, const view *v)
{
    const pit p = pit_from(v, BEHIND);
    const float steps =
        s->mario.on_ground ? s->speed_x / 2 : arc_down_to(s, v, mv_max(p.start - 1, 0)).steps;
    return distance_to(v, p.start) - travel(s->speed_x, -top_speed, steps > 0 ? steps : 0);
}

void mv_sense_reach(mv_sensing *s)
{
    MV_REPORT(s, REACH_PAST_PIT,
              s->terrain.pits >> BEHIND ? reach_past(s, &s->terrain) : MV_OUT_OF_VIEW);
}

void mv_sense_brake(mv_sensing *s)
{
    MV_REPORT(s, BRAKE_BEFORE_PIT,
              s->terrain.pits >> BEHIND ? brake_before(s, &s->terrain) : MV_OUT_OF_VIEW);
}
