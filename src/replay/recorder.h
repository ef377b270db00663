/* Plays one episode, and writes down all that the page shows of it. */
#ifndef MV_REPLAY_RECORDER_H
#define MV_REPLAY_RECORDER_H

#include "genome/encoding.h"
#include "level/start.h"

/* Writes a JSON object, which page/recording.js reads. Sets `fired[row]` for each rule that fires.
 */
mv_status mv_record_episode(const mv_genome *genome, const mv_episode_spec *spec,
                            const mv_weights *weights, bool *fired, FILE *file, mv_error *error);

#endif
