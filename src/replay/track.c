#include "replay/track.h"

#include <string.h>

enum { DIGIT_BITS = 5, MORE = 1 << DIGIT_BITS };

static void write_number(int64_t number, FILE *file)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint64_t bits = (uint64_t)(number < 0 ? -2 * number - 1 : 2 * number);
    for (; bits >= MORE; bits >>= DIGIT_BITS)
        fputc(digits[MORE + bits % MORE], file);
    fputc(digits[bits], file);
}

static int64_t difference(const mv_track *track, int i)
{
    return (int64_t)track->row[i] - (i < track->previous_length ? track->previous[i] : 0);
}

void mv_track_add(mv_track *track, int32_t value)
{

    track->row[track->length++] = value;
}

void mv_track_write_row(mv_track *track, FILE *file)
{
    write_number(track->length, file);
    for (int i = 0; i < track->length; i++) {
        write_number(difference(track, i), file);
        if (difference(track, i) != 0)
            continue;
        const int first = i;
        while (i + 1 < track->length && difference(track, i + 1) == 0)
            i++;
        write_number(i - first, file);
    }
    memcpy(track->previous, track->row, (size_t)track->length * sizeof *track->row);
    track->previous_length = track->length;
    track->length = 0;
}
