#include "cli/command.h"
#include "config/config.h"
#include "genome/reflex/vocabulary.h"

static mv_status run(const invocation *call, mv_error *error)
{
    const mv_reflex_vocabulary *v = call->config->settings.experiment.task.encoding->reflex;
    if (!v)
        return MV_REFUSE(error, "--genome: only reflex rules have sensors to choose from");
    for (const mv_sensor *s = v->sensors; s < v->sensors + v->sensor_count; s++)
        printf("sensor %-23s # %4d to %-3d %-6s  %s\n", s->name, s->least, s->most,
               s->unit ? s->unit : "", s->sentence);
    for (int i = 0; i < v->action_count; i++)
        printf("action %s\n", mv_reflex_action_name(v->actions[i]));
    printf("order %s\n", v->most_conditions_win ? "most-conditions" : "first");
    return MV_OK;
}

const command command_sensors = {
    .name = "sensors",
    .usage = "[OPTIONS]",
    .summary = "list what reflex rules can sense and do, as a vocabulary file to edit",
    .run = run,
};
