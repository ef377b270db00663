/* An agent turns observations into key presses. */
#ifndef MAREVO_AGENT_H
#define MAREVO_AGENT_H

#include <stddef.h>

#include "marevo/observation.h"

enum {
    MV_KEY_LEFT = 1,
    MV_KEY_RIGHT = 2,
    MV_KEY_DOWN = 4,
    MV_KEY_JUMP = 8,
    MV_KEY_SPEED = 16,
    MV_ALL_KEYS = 31,
};

/* A set of MV_KEY_ bits. */
typedef unsigned mv_keys;

typedef struct mv_agent {
    /* Called after each step, for the keys of the next. */
    mv_keys (*decide)(void *self, void *memory, const mv_observation *seen);
    /* The agent's constants and caches, owned by whoever made it. */
    void *self;
    /* Size of the flat value that the agent keeps between steps. Episodes start with it zeroed. */
    size_t memory_size;
    /* A promise that decisions follow from the memory and the observation alone, and never from
     * the time left. It lets an episode that has entered a cycle skip to its end. */
    bool timeless;
} mv_agent;

#endif
