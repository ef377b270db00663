/* Small levels drawn as text, to watch an agent do one thing. */
#ifndef TEST_STAGE_H
#define TEST_STAGE_H

#include "genome/encoding.h"
#include "play/episode.h"

typedef struct stage {
    mv_episode episode;
    mv_agent agent;
    const mv_encoding *encoding;
} stage;

/* The picture is the level's bottom rows, each ended by '\n'; its last column goes on to the exit.
 * Glyphs are those of `marevo level`, and M is Mario. The agent has one rule, which always takes
 * the action; with no action it is the built-in agent of that name. */
void stage_open(stage *s, const char *picture, mv_mode mode, const char *agent, const char *action);
void stage_close(stage *s);

/* Plays until `done`, which may be NULL, or the end, or so many steps. Returns whether `done`. */
bool stage_play(stage *s, int steps, bool (*done)(const mv_state *state));

static inline mv_state *stage_state(stage *s)
{
    return &s->episode.world->state;
}

#endif
