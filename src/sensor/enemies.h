/* The enemies that matter: the nearest, the next ahead, and those on Mario's arc. */
#ifndef MV_SENSOR_ENEMIES_H
#define MV_SENSOR_ENEMIES_H

#include "sensor/sensing.h"

/* It also senses the nearest, which is followed from step to step. */
void mv_look_at_enemies(mv_sensing *s, mv_sense_memory *memory, const mv_observation *seen);

void mv_sense_enemy_ahead(mv_sensing *s);
void mv_sense_enemy_on_arc(mv_sensing *s);
void mv_sense_enemy_at_landing(mv_sensing *s);

#endif
