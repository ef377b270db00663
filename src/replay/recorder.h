/* Plays one episode, and writes down all that the page shows of it. */
#ifndef MV_REPLAY_RECORDER_H
#define MV_REPLAY_RECORDER_H

#include "genome/encoding.h"
#include "level/start.h"
#include "marevo/suite.h"

/* Writes a JSON object, which page/recording.js reads. Sets `fired[row]` for each rule that fires.
 * `player` plays in place of the genome, unless it is NULL. */
mv_status mv_record_episode(const mv_genome *genome, const mv_agent *player,
                            const mv_weights *weights, const mv_episode_spec *spec, bool *fired,
                            FILE *file, mv_error *error);

#endif
