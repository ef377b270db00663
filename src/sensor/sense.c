#include "sensor/sense.h"

#include "sensor/enemies.h"
#include "sensor/terrain.h"

enum { MILESTONE_PIXELS = 8, LEVEL_HEIGHT = 240 };

static mv_sensing sense_mario(mv_sense_memory *memory, const mv_observation *seen,
                              mv_readings *readings)
{
    const mv_seen_mario mario = mv_see_mario(seen);
    mv_sensing s = {seen, readings, mario};
    if (memory->has_begun) {
        s.speed_x = mario.x - memory->x;
        s.speed_y = memory->y - mario.y;
    }
    memory->has_begun = true;
    memory->is_rising = s.speed_y > 0 && !mario.on_ground;
    memory->x = mario.x;
    memory->y = mario.y;
    memory->air_steps =
        mario.on_ground ? 0 : memory->air_steps + (memory->air_steps < MV_MOST_AIR_STEPS);
    memory->stalled += memory->stalled < MV_MOST_STALLED;
    if (mario.x >= memory->milestone + MILESTONE_PIXELS) {
        memory->milestone = mario.x;
        memory->stalled = 0;
    }
    MV_REPORT(&s, SIZE, mario.mode);
    MV_REPORT(&s, ON_GROUND, mario.on_ground);
    MV_REPORT(&s, MAY_JUMP, mario.may_jump);
    MV_REPORT(&s, SPEED_X, s.speed_x);
    MV_REPORT(&s, SPEED_Y, s.speed_y);
    MV_REPORT(&s, AIR_STEPS, memory->air_steps);
    MV_REPORT(&s, ALTITUDE, LEVEL_HEIGHT - mario.y);
    MV_REPORT(&s, STALLED, memory->stalled);
    return s;
}

MV_FLAT void mv_sense_built_in(mv_sense_memory *memory, const mv_observation *seen,
                               mv_readings *readings)
{
    const mv_sensing sensing = sense_mario(memory, seen, readings);
    const mv_arc arc = mv_sense_terrain(&sensing);
    mv_sense_enemies(&sensing, &arc, memory);
}
