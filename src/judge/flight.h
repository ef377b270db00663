/* A body moves by flights: it leaves a floor or bounces, rises, and then falls. In a flight it gets
 * to a column no sooner than at top speed, and is by then no higher than at the top of its jump. So
 * a flight is a flood through open cells, under a ceiling that sinks with the distance. Each floor
 * that is flooded starts another.
 *
 * A body is wedged when a part of it is inside a block. The game then moves it in ways that it
 * otherwise cannot, so a flight on which that may happen is flooded again, by looser rules. */
#ifndef MV_JUDGE_FLIGHT_H
#define MV_JUDGE_FLIGHT_H

#include "game/world.h"

enum { MV_BOUND_SKY = 24 /* rows above the level */ };

/* Bit MV_BOUND_SKY + r for row r, since bodies rise above the grid. */
typedef uint64_t mv_rows;

enum { MV_MOST_FLOOD_WORK = 40000000 /* columns swept, after which it gives up */ };

typedef struct mv_surveyed {
    mv_rows solid, floor, hidden, bumpable, bricks, spawns[MV_PLANT + 1], powerups;
    mv_rows open;    /* not solid, or not for sure */
    mv_rows cramped; /* with its feet here, a body may overlap a block */
    bool leaks; /* it is open where it is solid, by the rounding that has_leaky_face() tells of */
    mv_rows targets; /* there may be something to bounce on */
    mv_rows shells;  /* new ones, if he could stomp every koopa */
    mv_rows mushrooms;
} mv_surveyed;

/* A flight begins on a floor, or else on a spring: an enemy for Mario, and for an actor a block
 * that jolts it. */
enum { MV_OFF_FLOOR, MV_OFF_SPRING, MV_WAYS_OFF };

/* A column, for the one body that is being followed. */
typedef struct mv_trail {
    mv_rows first, springs;
    mv_rows over_springs; /* from here it can use one */
    mv_rows traps;        /* here it may become wedged */
    mv_rows reached, wedged;
    mv_rows launched[MV_WAYS_OFF][2]; /* free, and wedged */
} mv_trail;

/* The best that a body can do in a flight. */
typedef struct mv_flight {
    float rise; /* at most, from the bottom of its cell */
    int hover;  /* steps, after which it falls at least as fast as from rest */
    float drag, gravity, speed;
    bool is_first; /* Mario's drop from the start, in the middle of a cell and at rest */
} mv_flight;

typedef struct mv_gait {
    mv_flight first, off[MV_WAYS_OFF];
} mv_gait;

typedef struct mv_survey {
    int width;
    mv_rows all;
    mv_surveyed *columns;
    mv_trail *trails;
    mv_rows *stomps; /* by column: where he is known to be able to make a shell */
    bool may_grow;
    int work;
} mv_survey;

static inline mv_rows mv_sky_bit(int row)
{
    return UINT64_C(1) << (MV_BOUND_SKY + row);
}

/* The cells of a column in which a body may be on the ground. */
mv_rows mv_footing(const mv_survey *l, int x, bool is_wedged);
/* Follows a body from the first cells of its trails, and on from every floor and spring that it
 * reaches. */
void mv_roam(mv_survey *l, const mv_gait *g, bool is_large);

#endif
