/* The sensors that marevo comes with. They are read together, since most share their work.
 * With nothing in view, a distance reads as its largest value. */
#ifndef MV_SENSOR_BUILT_IN_H
#define MV_SENSOR_BUILT_IN_H

#include <stdalign.h>

#include "marevo/plugin.h"

enum { MV_MAX_SENSORS = 64 };

/* A byte for each sensor: its reading less its least. */
typedef struct mv_readings {
    alignas(16) uint8_t of[MV_MAX_SENSORS];
} mv_readings;

// clang-format off
/* Its id, name, unit, least, most and sentence. */
#define MV_FOR_EACH_SENSOR(SENSOR) \
    SENSOR(SIZE, "size", NULL, 0, 2, "0 small, 1 large, 2 fire") \
    SENSOR(ON_GROUND, "on_ground", NULL, 0, 1, "he is on the ground") \
    SENSOR(MAY_JUMP, "may_jump", NULL, 0, 1, "he can take off now, from the ground or from a wall") \
    SENSOR(SPEED_X, "speed_x", "pixels", -16, 16, "his last move to the right") \
    SENSOR(SPEED_Y, "speed_y", "pixels", -20, 20, "his last move upward") \
    SENSOR(AIR_STEPS, "air_steps", "steps", 0, 31, "how long he has been in the air") \
    SENSOR(ALTITUDE, "altitude", "pixels", 0, 255, "his feet over the bottom of the level") \
    SENSOR(STALLED, "stalled", "steps", 0, 31, "how long since he last gained 8 pixels") \
    SENSOR(PIT_DISTANCE, "pit_distance", "pixels", -64, 191, "to the near edge of the next pit; negative over it") \
    SENSOR(PIT_WIDTH, "pit_width", "cells", 0, 15, "that pit's width, as far as it is in view") \
    SENSOR(PIT_END, "pit_end", "pixels", 0, 191, "to its far edge") \
    SENSOR(PIT_END_HEIGHT, "pit_end_height", "pixels", -128, 127, "its far edge over his feet") \
    SENSOR(PIT_END_ROOM, "pit_end_room", "cells", 0, 15, "the ground between its far edge and another pit") \
    SENSOR(WALL_DISTANCE, "wall_distance", "pixels", 0, 191, "to the next wall at his height") \
    SENSOR(WALL_HEIGHT, "wall_height", "pixels", 0, 127, "that wall's top over his feet; 0 with no wall") \
    SENSOR(WALL_BEHIND, "wall_behind", "pixels", 0, 63, "back to a wall at his height") \
    SENSOR(GROUND_BELOW, "ground_below", "pixels", 0, 255, "down to what is under his feet") \
    SENSOR(EDGE_DISTANCE, "edge_distance", "pixels", 0, 191, "to where that drops away") \
    SENSOR(HEADROOM, "headroom", "pixels", 0, 127, "from his feet up to the lowest ceiling, here and in the next three cells") \
    SENSOR(LANDING_DISTANCE, "landing_distance", "pixels", -64, 191, "to his landing point") \
    SENSOR(LANDING_TO_PIT, "landing_to_pit", "pixels", -128, 127, "from his landing point to the next pit; negative inside it") \
    SENSOR(LANDING_PAST_PIT, "landing_past_pit", "pixels", -128, 127, "his landing point beyond the far edge of a pit; negative if he falls short") \
    SENSOR(REACH_PAST_PIT, "reach_past_pit", "pixels", -128, 127, "how far beyond the next pit he would land if he sped on; negative if short") \
    SENSOR(BRAKE_BEFORE_PIT, "brake_before_pit", "pixels", -128, 127, "how far before it he would land if he braked; on the ground, come to a stop") \
    SENSOR(LANDING_ENEMY, "landing_enemy", "pixels", -64, 63, "from his landing point to the nearest enemy there") \
    SENSOR(LANDING_SPIKY, "landing_spiky", NULL, 0, 1, "the enemy at his landing point cannot be stomped") \
    SENSOR(ARC_ENEMY, "arc_enemy", "steps", 0, 31, "until his arc meets an enemy that it would not stomp") \
    SENSOR(ARC_ENEMY_DY, "arc_enemy_dy", "pixels", -32, 31, "that enemy's feet over his, where they meet") \
    SENSOR(ENEMY_AHEAD, "enemy_ahead", "pixels", 0, 191, "to the next enemy at his height") \
    SENSOR(ENEMY_AHEAD_DY, "enemy_ahead_dy", "pixels", -32, 31, "that enemy's feet over his") \
    SENSOR(ENEMY_AHEAD_FIREPROOF, "enemy_ahead_fireproof", NULL, 0, 1, "the enemy ahead is a spiky, a bullet or a shell") \
    SENSOR(ENEMY_DX, "enemy_dx", "pixels", -128, 127, "the nearest enemy, to the right of him") \
    SENSOR(ENEMY_DY, "enemy_dy", "pixels", -128, 127, "that enemy's feet over his") \
    SENSOR(ENEMY_SPEED_X, "enemy_speed_x", "pixels", -12, 12, "that enemy's last move to the right") \
    SENSOR(ENEMY_SPEED_Y, "enemy_speed_y", "pixels", -12, 12, "that enemy's last move upward") \
    SENSOR(ENEMY_SPIKY, "enemy_spiky", NULL, 0, 1, "the nearest enemy cannot be stomped")

/* Hybrid rules have these too. The planner's controller reads them, and not this folder. */
#define MV_FOR_EACH_PLANNER_SENSOR(SENSOR) \
    SENSOR(HELD_UP, "held_up", "steps", 0, 255, "how long since he last gained a cell") \
    SENSOR(DEAD_END, "dead_end", NULL, 0, 1, "the latest search for a way on found none") \
    SENSOR(TRIED, "tried", NULL, 0, 2, "since he last gained a cell: 0 nothing, 1 backtrack, 2 climb") \
    SENSOR(PLAN_STEPS, "plan_steps", "steps", 0, 63, "how much is left of his plan")

/* What would come of one fixed move; planner/outlook.c works each out when it is asked for. */
#define MV_FOR_EACH_OUTLOOK_SENSOR(SENSOR) \
    SENSOR(RUN_SAFE, "run_safe", "steps", 0, 31, "until he is hurt or falls, if he runs right; 31 if he would not be") \
    SENSOR(LEAP_SAFE, "leap_safe", "steps", 0, 31, "the same if he jumps to the right") \
    SENSOR(BRAKE_SAFE, "brake_safe", "steps", 0, 31, "the same if he runs left") \
    SENSOR(BACK_JUMP_SAFE, "back_jump_safe", "steps", 0, 31, "the same if he jumps to the left") \
    SENSOR(COAST_SAFE, "coast_safe", "steps", 0, 31, "the same if he holds no key") \
    SENSOR(HOP_SAFE, "hop_safe", "steps", 0, 31, "the same if he holds jump alone") \
    SENSOR(RUN_GAIN, "run_gain", "pixels", -64, 191, "how far he gets if he runs right") \
    SENSOR(LEAP_GAIN, "leap_gain", "pixels", -64, 191, "how far he gets if he jumps to the right") \
    SENSOR(SPRINT_JUMPS, "sprint_jumps", NULL, 0, 1, "a sprint would hold jump now: he is at a wall, or at the last step before a pit") \
    SENSOR(SPRINT_CLEARS, "sprint_clears", "pixels", -128, 127, "how far past the next pit a sprint lands; negative if short") \
    SENSOR(LEAP_CLEARS, "leap_clears", "pixels", -128, 127, "the same if he first jumps to the right") \
    SENSOR(LEAP_ADDS, "leap_adds", "pixels", -32, 31, "how much further the sprint gets over the pit if he first jumps to the right") \
    SENSOR(HOP_ADDS, "hop_adds", "pixels", -32, 31, "the same if he first holds jump for one step") \
    SENSOR(BRAKE_ADDS, "brake_adds", "pixels", -32, 31, "the same if he first runs left") \
    SENSOR(COAST_ADDS, "coast_adds", "pixels", -32, 31, "the same if he first holds no key")

#define MV_FOR_EACH_MOVE_SENSOR(SENSOR) \
    SENSOR(MOVE_STEPS, "move_steps", "steps", 0, 63, "how long the timed move under way has lasted; 0 with none")

#define MV_SENSOR_ID(id, ...) MV_SENSE_##id,
enum { MV_FOR_EACH_SENSOR(MV_SENSOR_ID) MV_FOR_EACH_PLANNER_SENSOR(MV_SENSOR_ID)
       MV_FOR_EACH_OUTLOOK_SENSOR(MV_SENSOR_ID) MV_FOR_EACH_MOVE_SENSOR(MV_SENSOR_ID) MV_ALL_SENSORS };
/* Where each list ends. */
enum { MV_BUILT_IN_SENSORS = MV_SENSE_HELD_UP, MV_HYBRID_SENSORS = MV_SENSE_RUN_SAFE, MV_OUTLOOK_SENSORS = MV_SENSE_MOVE_STEPS };
// clang-format on

/* Their `read` is NULL. */
extern const mv_sensor mv_built_in_sensors[MV_ALL_SENSORS];

/* What they keep from step to step. */
typedef struct mv_sense_memory {
    float x, y, enemy_x, enemy_y;
    float milestone; /* his x when he last gained 8 pixels */
    uint8_t air_steps, stalled;
    bool has_begun, is_rising;
} mv_sense_memory;

#endif
