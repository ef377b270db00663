/* Plays one episode, and writes down all that the page shows of it. */
#ifndef MV_REPLAY_RECORDER_H
#define MV_REPLAY_RECORDER_H

#include "level/start.h"
#include "replay/replay.h"

/* Writes a JSON object, which page/recording.js reads. Sets `fired[row]` for each rule that fires.
 */
mv_status mv_record_episode(const mv_replay *replay, const mv_episode_spec *spec, bool *fired,
                            FILE *file, mv_error *error);

#endif
