/* The numbers that the field reports of a level and of a play (docs/judge.md). */
#ifndef MV_JUDGE_MEASURES_H
#define MV_JUDGE_MEASURES_H

#include "game/world.h"
#include "marevo/judge.h"

mv_level_measures mv_measure_level(const mv_world *start);
/* Whether he starts high up, on top of something that has a floor beneath it. */
bool mv_starts_on_roof(const mv_world *start);

/* Plays a world from its start: a step with no key, and then one for each of the keys. */
mv_play_measures mv_measure_play(mv_world *world, const uint8_t *keys, int count);

#endif
