#include <stdlib.h>

#include "cli/command.h"
#include "config/config.h"
#include "level/print.h"

static mv_status run(const invocation *call, mv_error *error)
{
    const mv_settings *s = &call->config->settings;
    const mv_episode_spec spec = mv_settings_episode(s);
    mv_world *world = mv_world_alloc(spec.level.length);
    if (!world)
        return MV_NO_MEMORY(error);
    mv_world_start(world, &spec);
    (s->for_machines ? mv_level_print_tiles : mv_level_print_picture)(world, stdout);
    free(world);
    return MV_OK;
}

const command command_level = {
    .name = "level",
    .usage = "[OPTIONS]",
    .summary = "print a level",
    .run = run,
};
