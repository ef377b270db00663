/* A sensor of your own:
 *
 *     cc -shared -fPIC own_sensor.c $(pkg-config --cflags --libs marevo) -o own-sensor.so
 *     mpirun marevo evolve --genome reflex --plugin own-sensor.so --out run.h5
 *     marevo rules run.h5 --plugin own-sensor.so --explain
 */
#include <marevo/plugin.h>

enum { SHIELD_STEPS = 32 };

typedef struct memory {
    int mode, steps_left;
} memory;

/* After a hurt, nothing can hurt Mario for a while. */
static int read_shield(void *own, const mv_observation *seen)
{
    memory *m = own;
    const int mode = (int)mv_see_mario(seen).mode;
    m->steps_left = mode < m->mode ? SHIELD_STEPS : m->steps_left - (m->steps_left > 0);
    m->mode = mode;
    return m->steps_left;
}

static const mv_sensor sensors[] = {{
    .name = "shield",
    .unit = "steps",
    .least = 0,
    .most = SHIELD_STEPS,
    .sentence = "how long he is still safe after a hurt",
    .read = read_shield,
    .memory_size = sizeof(memory),
}};

const mv_plugin marevo_plugin = {MV_PLUGIN_VERSION, .sensor_count = 1, .sensors = sensors};
