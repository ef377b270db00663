/* A track packs rows of integers, each much like the one before, into base64 digits.
 *
 * A row is its length, and then each value less the one at the same place in the row before, if
 * there is one. A difference of 0 is followed by how many more there are in a run. Each number n
 * is written as 2n, or -2n - 1 if it is negative, five bits to a digit, lowest first, with 32
 * added to all digits but the last. Tracks may take turns in one text. page/recording.js reads it.
 */
#ifndef MV_REPLAY_TRACK_H
#define MV_REPLAY_TRACK_H

#include <stdint.h>
#include <stdio.h>

enum { MV_MAX_TRACK_ROW = 2560 };

/* Starts as {0}. */
typedef struct mv_track {
    int length, previous_length;
    int32_t row[MV_MAX_TRACK_ROW], previous[MV_MAX_TRACK_ROW];
} mv_track;

/* The caller sees to it that the row has room. */
void mv_track_add(mv_track *track, int32_t value);
/* Writes the values added since the last call. */
void mv_track_write_row(mv_track *track, FILE *file);

#endif
