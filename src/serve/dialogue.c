#include "serve/dialogue.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "genome/keys.h"

static void end_message(mv_dialogue *d, const char *end)
{
    d->message_size = (size_t)(end - d->message);
}

void mv_dialogue_init(mv_dialogue *dialogue, mv_edition edition)
{
    *dialogue = (mv_dialogue){.reset = mv_reset_defaults(edition)};
    end_message(dialogue, stpcpy(dialogue->message, "Server: Hi! Welcome."));
}

void mv_dialogue_free(mv_dialogue *dialogue)
{
    mv_env_free(dialogue->env);
    dialogue->env = NULL;
}

size_t mv_dialogue_room(const mv_dialogue *dialogue)
{
    return sizeof dialogue->heard - dialogue->heard_size;
}

void mv_dialogue_hear(mv_dialogue *dialogue, const void *bytes, size_t size)
{
    memcpy(dialogue->heard + dialogue->heard_size, bytes, size);
    dialogue->heard_size += size;
}

bool mv_dialogue_can_advance(const mv_dialogue *dialogue)
{
    return dialogue->stage != MV_PARTED &&
           (mv_dialogue_room(dialogue) == 0 || memchr(dialogue->heard, '\n', dialogue->heard_size));
}

/* A client's words go into the log, where they may not move the cursor or start a line. */
static void make_printable(char *text)
{
    for (; *text; text++)
        if (*text < ' ' || *text > '~')
            *text = '?';
}

static char *put_float(char *at, float value)
{
    *at = ' ';
    return mv_java_float(at + 1, value);
}

static char *put_int(char *at, int32_t value)
{
    *at = ' ';
    return mv_java_int(at + 1, value);
}

static mv_status tell_observation(mv_dialogue *d, mv_error *error)
{
    /* This fails once the game has run out of room for actors. */
    MV_TRY(mv_env_outcome(d->env, 0, &(mv_outcome){0}, error));
    const mv_observation *seen;
    MV_TRY(mv_env_observe(d->env, 0, &seen, error));
    const mv_seen_mario mario = mv_see_mario(seen);
    char *at = stpcpy(d->message, mario.may_jump ? "O true" : "O false");
    at = stpcpy(at, mario.on_ground ? " true" : " false");

    mv_grid grid;
    mv_see_merged(seen, grid);
    for (int row = 0; row < MV_VIEW_SIZE; row++)
        for (int column = 0; column < MV_VIEW_SIZE; column++)
            at = put_int(at, grid[row][column]);

    at = put_float(put_float(at, mario.x), mario.y);
    mv_position positions[MV_MAX_ACTORS];
    const int count = mv_see_positions(seen, positions);
    for (const mv_position *p = positions; p < positions + count; p++)
        at = put_float(put_float(put_float(at, (float)p->kind), p->x), p->y);
    end_message(d, at);
    d->stage = MV_AWAITING_KEYS;
    return MV_OK;
}

static mv_status tell_fitness(mv_dialogue *d, mv_outcome outcome)
{
    char *at = stpcpy(d->message, outcome.ending == MV_WON ? "FIT 1 " : "FIT 0 ");
    at = mv_java_double(at, outcome.distance);
    at = put_int(put_int(put_int(at, outcome.time_left), outcome.mode), outcome.coins);
    end_message(d, stpcpy(at, " "));
    d->episodes++;
    d->stage = MV_AWAITING_RESET;
    return MV_OK;
}

static mv_status take_name(mv_dialogue *d, const char *line)
{
    static const char marker[] = " am ";
    const char *found = strstr(line, marker);
    snprintf(d->name, sizeof d->name, "%s", found ? found + strlen(marker) : "");
    make_printable(d->name);
    d->stage = MV_AWAITING_RESET;
    return MV_OK;
}

static mv_status take_reset(mv_dialogue *d, char *options, mv_error *error)
{
    MV_TRY(mv_reset_read(options, &d->reset, error));
    if (!d->env)
        MV_TRY(mv_env_new(1, &d->env, error));
    MV_TRY(mv_env_reset(d->env, 0, &d->reset.suite, 0, d->reset.level_seed, error));
    return tell_observation(d, error);
}

/* The last observation is answered like any other, which keeps it and FIT in separate reads. */
static mv_status take_keys(mv_dialogue *d, const char *digits, mv_error *error)
{
    mv_outcome outcome;
    MV_TRY(mv_env_outcome(d->env, 0, &outcome, error));
    if (outcome.ending != MV_NOT_ENDED)
        return tell_fitness(d, outcome);
    mv_keys keys = 0;
    for (int key = 0; key < MV_KEY_COUNT; key++)
        keys |= (mv_keys)(digits[key] == '1') << key;
    MV_TRY(mv_env_step(d->env, &keys, NULL, NULL, error));
    return tell_observation(d, error);
}

/* The rest of the line if it starts with the word, and else NULL. */
static char *after_word(char *line, const char *word)
{
    const size_t length = strcspn(line, " \t");
    return length == strlen(word) && strncmp(line, word, length) == 0 ? line + length : NULL;
}

static mv_status take_line(mv_dialogue *d, char *line, size_t length, mv_error *error)
{
    if (length > 0 && line[length - 1] == '\r')
        length--;
    line[length] = '\0';
    if (d->stage == MV_AWAITING_NAME)
        return take_name(d, line);
    if (strlen(line) != length)
        return MV_REFUSE(error, "a line holds a zero byte");

    line = mv_text_trim(line);
    char *options = after_word(line, "reset");
    if (options)
        return take_reset(d, options, error);
    if (after_word(line, "ciao")) {
        d->stage = MV_PARTED;
        return MV_OK;
    }
    if (d->stage == MV_AWAITING_RESET)
        return MV_REFUSE(error, "expected reset or ciao, not '%.40s'", line);
    if (strlen(line) != MV_KEY_COUNT || strspn(line, "01") != MV_KEY_COUNT)
        return MV_REFUSE(error, "expected five keys, each 0 or 1, not '%.40s'", line);
    return take_keys(d, line, error);
}

static mv_status take_next_line(mv_dialogue *d, mv_error *error)
{
    const char *end = memchr(d->heard, '\n', d->heard_size);
    if (!end)
        return MV_REFUSE(error, "a line is longer than the limit of %d bytes", MV_MAX_CLIENT_LINE);
    const size_t length = (size_t)(end - d->heard);
    const mv_status status = take_line(d, d->heard, length, error);
    d->heard_size -= length + 1;
    memmove(d->heard, end + 1, d->heard_size);
    return status;
}

mv_status mv_dialogue_advance(mv_dialogue *dialogue, mv_error *error)
{
    dialogue->message_size = 0;
    const mv_status status = take_next_line(dialogue, error);
    if (status != MV_OK) {
        make_printable(error->message);
        end_message(dialogue, stpcpy(stpcpy(dialogue->message, "ERROR "), error->message));
        dialogue->stage = MV_PARTED;
    }
    return status;
}
