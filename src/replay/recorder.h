/* Has every agent play one level, and writes down all that the page shows of it. */
#ifndef MV_REPLAY_RECORDER_H
#define MV_REPLAY_RECORDER_H

#include "genome/rule_set.h"
#include "level/start.h"
#include "replay/request.h"

typedef bool mv_used_rows[MV_MAX_RULES];

/* Writes the members of a JSON object, which page/recording.js reads. Sets `used[agent][row]` for
 * each rule that is obeyed. */
/* The page has `rows` rows, and a level with fewer stands at the bottom. */
mv_status mv_record_level(const mv_replay *replay, const mv_episode_spec *spec, int rows,
                          mv_used_rows *used, FILE *file, mv_error *error);

#endif
