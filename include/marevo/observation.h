/* All that an agent may know about the game at one step.
 *
 * Cells are 16 pixels square and y grows downward. Offsets (dx, dy) are in cells from Mario's.
 *
 * A level's bottom row is row 14. In edition 2019, where a level may have more or fewer rows than
 * 15, rows and heights are shifted to keep that so. */
#ifndef MAREVO_OBSERVATION_H
#define MAREVO_OBSERVATION_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Lent to an agent for one decision. */
typedef struct mv_observation mv_observation;

enum {
    MV_CELL = 16,
    MV_VIEW_SIZE = 22,   /* offsets run from -MV_VIEW_CENTRE to MV_VIEW_REACH */
    MV_VIEW_CENTRE = 11, /* Mario's row and column in a grid */
    MV_VIEW_REACH = 10,
    MV_MAX_ACTORS = 256, /* an episode that would list more ends in an error */
};

typedef enum mv_mode { MV_SMALL, MV_LARGE, MV_FIRE } mv_mode;

/* The benchmark's codes for actors. */
typedef enum mv_kind {
    MV_GOOMBA = 2,
    MV_WINGED_GOOMBA = 3,
    MV_RED_KOOPA = 4,
    MV_WINGED_RED_KOOPA = 5,
    MV_GREEN_KOOPA = 6,
    MV_WINGED_GREEN_KOOPA = 7,
    MV_BULLET = 8,
    MV_SPIKY = 9,
    MV_WINGED_SPIKY = 10,
    MV_PLANT = 12,
    MV_SHELL = 13,
    MV_MUSHROOM = 14,
    MV_FLOWER = 15,
    MV_EXTRA_LIFE = 17, /* in edition 2019 */
    MV_FIREBALL = 25,
} mv_kind;

/* The benchmark's codes for scenery. */
typedef enum mv_scenery {
    MV_SEEN_NOTHING = 0,
    MV_SEEN_GROUND = -10,
    MV_SEEN_LEDGE = -11,
    MV_SEEN_ODD_CORNER = -97, /* one inner corner of underground earth, in edition 2010 */
    MV_SEEN_BRICK = 16,
    MV_SEEN_PIPE_OR_CANNON = 20,
    MV_SEEN_QUESTION_BLOCK = 21,
} mv_scenery;

typedef struct mv_seen_mario {
    float x, y; /* the middle of his feet, in pixels */
    mv_mode mode;
    bool on_ground, may_jump, may_shoot, carrying;
} mv_seen_mario;

typedef struct mv_kills {
    int32_t total, stomp, fire, shell;
} mv_kills;

/* An actor at the cell where it was before its latest move, as the benchmark's grids have it. */
typedef struct mv_sighting {
    int8_t kind, dx, dy;
} mv_sighting;

typedef struct mv_position {
    mv_kind kind;
    float x, y;
} mv_position;

/* Indexed [MV_VIEW_CENTRE + dy][MV_VIEW_CENTRE + dx]. */
typedef int8_t mv_grid[MV_VIEW_SIZE][MV_VIEW_SIZE];

mv_seen_mario mv_see_mario(const mv_observation *seen);
mv_kills mv_see_kills(const mv_observation *seen);
/* In whole game seconds, of 15 steps each; in edition 2019 a step is 30 ms. */
int mv_see_time_left(const mv_observation *seen);
/* 2009, 2010 or 2019. */
int mv_see_edition(const mv_observation *seen);

/* False on a level that was drawn as text. What holds of the generator's levels may not hold there:
 * that a pit shows in the bottom row, or that all below the ground's surface is solid. */
bool mv_see_is_generated(const mv_observation *seen);

/* Nothing is seen outside the view or outside the level. */
mv_scenery mv_see_scene(const mv_observation *seen, int dx, int dy);
/* Bit MV_VIEW_CENTRE + dy is set where mv_see_scene() is not MV_SEEN_NOTHING. */
uint32_t mv_see_scene_column(const mv_observation *seen, int dx);
/* The same for ledges alone, and for bricks and question blocks alone. */
uint32_t mv_see_ledge_column(const mv_observation *seen, int dx);
uint32_t mv_see_block_column(const mv_observation *seen, int dx);
/* Many columns at once: `count` of them from `first_dx`. Here bit r is the level's row r, from 0 at
 * the top to 14. `scene` and `ledges` are otherwise as the two functions above give them. */
void mv_see_level_rows(const mv_observation *seen, int first_dx, int count, uint16_t *scene,
                       uint16_t *ledges);
/* The scene with the actors' codes written over it. */
void mv_see_merged(const mv_observation *seen, mv_grid grid);

/* The actors within `radius` cells each way, MV_VIEW_REACH at most. Returns their number. */
int mv_see_nearby(const mv_observation *seen, int radius, mv_sighting sightings[MV_MAX_ACTORS]);
/* Exact positions of all listed actors but flowers, extra lives and fireballs. Returns their
 * number. As in the benchmark, the list goes beyond the view: up to 19 cells ahead. */
int mv_see_positions(const mv_observation *seen, mv_position positions[MV_MAX_ACTORS]);

/* For an agent or a sensor that cannot go on. The call that is playing it fails with the first such
 * message, once the episode is over. It does nothing to an observation from mv_env_observe(). */
void mv_observation_fail(const mv_observation *seen, const char *message);

#ifdef __cplusplus
}
#endif

#endif
