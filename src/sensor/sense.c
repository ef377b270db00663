#include "sensor/sense.h"

#include "sensor/enemies.h"
#include "sensor/terrain.h"

enum { MILESTONE_PIXELS = 8, LEVEL_HEIGHT = 240 };

static void sense_mario(mv_sensing *s, mv_sense_memory *memory, const mv_observation *seen)
{
    const mv_seen_mario mario = s->mario = mv_see_mario(seen);
    s->speed_x = memory->has_begun ? mario.x - memory->x : 0;
    s->speed_y = memory->has_begun ? memory->y - mario.y : 0;
    memory->has_begun = true;
    memory->is_rising = s->speed_y > 0 && !mario.on_ground;
    memory->x = mario.x;
    memory->y = mario.y;
    memory->air_steps =
        mario.on_ground ? 0 : memory->air_steps + (memory->air_steps < MV_MOST_AIR_STEPS);
    memory->stalled += memory->stalled < MV_MOST_STALLED;
    if (mario.x >= memory->milestone + MILESTONE_PIXELS) {
        memory->milestone = mario.x;
        memory->stalled = 0;
    }
    MV_REPORT(s, SIZE, mario.mode);
    MV_REPORT(s, ON_GROUND, mario.on_ground);
    MV_REPORT(s, MAY_JUMP, mario.may_jump);
    MV_REPORT(s, SPEED_X, s->speed_x);
    MV_REPORT(s, SPEED_Y, s->speed_y);
    MV_REPORT(s, AIR_STEPS, memory->air_steps);
    MV_REPORT(s, ALTITUDE, LEVEL_HEIGHT - mario.y);
    MV_REPORT(s, STALLED, memory->stalled);
}

MV_FLAT void mv_sense_look(mv_sensing *sensing, mv_sense_memory *memory, const mv_observation *seen)
{
    sensing->unread = MV_ASKED_SENSORS;
    sense_mario(sensing, memory, seen);
    mv_look_at_terrain(sensing, seen);
    mv_look_at_enemies(sensing, memory, seen);
}

/* Sensors that share their work are read together. */
static void (*const readers[MV_BUILT_IN_SENSORS])(mv_sensing *) = {
    [MV_SENSE_PIT_DISTANCE] = mv_sense_pit,
    [MV_SENSE_PIT_WIDTH] = mv_sense_pit,
    [MV_SENSE_PIT_END] = mv_sense_pit,
    [MV_SENSE_PIT_END_HEIGHT] = mv_sense_pit,
    [MV_SENSE_PIT_END_ROOM] = mv_sense_pit,
    [MV_SENSE_WALL_DISTANCE] = mv_sense_walls,
    [MV_SENSE_WALL_HEIGHT] = mv_sense_walls,
    [MV_SENSE_WALL_BEHIND] = mv_sense_walls,
    [MV_SENSE_GROUND_BELOW] = mv_sense_ground,
    [MV_SENSE_EDGE_DISTANCE] = mv_sense_ground,
    [MV_SENSE_HEADROOM] = mv_sense_headroom,
    [MV_SENSE_LANDING_DISTANCE] = mv_sense_arc,
    [MV_SENSE_LANDING_TO_PIT] = mv_sense_landing,
    [MV_SENSE_LANDING_PAST_PIT] = mv_sense_landing,
    [MV_SENSE_REACH_PAST_PIT] = mv_sense_reach,
    [MV_SENSE_BRAKE_BEFORE_PIT] = mv_sense_brake,
    [MV_SENSE_LANDING_ENEMY] = mv_sense_enemy_at_landing,
    [MV_SENSE_LANDING_SPIKY] = mv_sense_enemy_at_landing,
    [MV_SENSE_ARC_ENEMY] = mv_sense_enemy_on_arc,
    [MV_SENSE_ARC_ENEMY_DY] = mv_sense_enemy_on_arc,
    [MV_SENSE_ENEMY_AHEAD] = mv_sense_enemy_ahead,
    [MV_SENSE_ENEMY_AHEAD_DY] = mv_sense_enemy_ahead,
    [MV_SENSE_ENEMY_AHEAD_FIREPROOF] = mv_sense_enemy_ahead,
};

void mv_sense_work_out(mv_sensing *sensing, int sensor)
{
    readers[sensor](sensing);
}

MV_FLAT void mv_sense_all(mv_sensing *sensing)
{
    /* Unrolled, the calls are direct, and what they share is worked out once. */
#pragma GCC unroll 64
    for (int sensor = 1; sensor < MV_BUILT_IN_SENSORS; sensor++)
        if (readers[sensor] && readers[sensor] != readers[sensor - 1])
            readers[sensor](sensing);
}
