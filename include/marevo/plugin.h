/* Sensors, agents and genomes of your own, in a shared object that --plugin names. It defines
 * `marevo_plugin`, and links libmarevo for the mv_see_ functions. */
#ifndef MAREVO_PLUGIN_H
#define MAREVO_PLUGIN_H

#include "marevo/agent.h"
#include "marevo/policy.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { MV_PLUGIN_VERSION = 2, MV_MAX_SENSOR_VALUES = 256, MV_MAX_SENSOR_NAME = 31 };

/* A number that reflex rules can ask about. The range 0 to 1 with no unit reads as true or false.
 */
typedef struct mv_sensor {
    const char *name;     /* lower-case letters, digits and '_' */
    const char *unit;     /* one word, such as "pixels"; NULL for none */
    int least, most;      /* a reading outside them ends the job with an error */
    const char *sentence; /* what it measures, on one line with no '#' */
    /* Called once a step, on any thread. All that it keeps must be in `memory`. */
    int (*read)(void *memory, const mv_observation *seen);
    size_t memory_size; /* a flat value, which each episode starts from zeros */
    bool reads_clock;   /* by mv_see_time_left(); no cycle is skipped then */
} mv_sensor;

/* For a sensor's `read`: a built-in sensor's reading at this step, such as "pit_distance". */
int mv_see_sensor(const mv_observation *seen, const char *name);

/* Its name is an AGENT. All threads share its `self`, so they may only read that. */
typedef struct mv_named_agent {
    const char *name;
    mv_agent agent;
} mv_named_agent;

typedef struct mv_plugin {
    int version; /* MV_PLUGIN_VERSION */
    int sensor_count;
    const mv_sensor *sensors;
    int agent_count;
    const mv_named_agent *agents;
    int genome_count; /* since version 2 */
    const mv_genome_type *genomes;
} mv_plugin;

extern const mv_plugin marevo_plugin;

#ifdef __cplusplus
}
#endif

#endif
