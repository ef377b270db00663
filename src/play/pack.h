/* Genomes that play one level together. For as long as they press the same keys and remember the
 * same, they are one episode. Where some do otherwise, the world is copied for them. */
#ifndef MV_PLAY_PACK_H
#define MV_PLAY_PACK_H

#include "genome/decision.h"
#include "play/batch.h"
#include "play/episode.h"

enum { MV_PACK_DEPTH = 10, MV_LARGEST_PACK = 1 << MV_PACK_DEPTH };

typedef struct mv_pack mv_pack;

/* The encoding must have `parts`. NULL if there is no memory. */
mv_pack *mv_pack_new(const mv_encoding *encoding, int rows);
bool mv_pack_suits(const mv_pack *pack, const mv_encoding *encoding, int rows);
void mv_pack_free(mv_pack *pack);

/* Takes in genomes of the batch, up to MV_LARGEST_PACK, in place of those before. */
mv_status mv_pack_enter(mv_pack *pack, const mv_batch *batch, int first, int count,
                        mv_error *error);

/* Plays the genomes that were entered, which are the batch's episodes from `first_episode` on. */
mv_status mv_pack_play(mv_pack *pack, const mv_world *start, int first_episode, mv_memo *memo,
                       mv_watch *watch, mv_outcome *outcomes, mv_effort *effort, mv_error *error);

#endif
