/* An env of a config, and what it senses. */
#include "play/env.h"

#include "config/config.h"
#include "genome/describe.h"

mv_status mv_env_of_config(const mv_config *config, int world_count, bool senses, mv_env **env,
                           mv_error *error)
{
    MV_REQUIRE(config);
    MV_TRY(mv_env_new(world_count, env, error));
    const mv_task *task = &config->settings.experiment.task;
    (*env)->has_suite = true;
    (*env)->suite = task->suite;
    (*env)->levels = mv_level_list_hold(task->levels);
    const mv_status status = senses ? mv_env_give_senses(*env, task->encoding, error) : MV_OK;
    if (status != MV_OK) {
        mv_env_free(*env);
        *env = NULL;
    }
    return status;
}

int mv_env_sensor_count(const mv_env *env)
{
    return env ? env->sensor_count : 0;
}

mv_status mv_env_sensor(const mv_env *env, int sensor, const char **name, int *least, int *most,
                        mv_error *error)
{
    MV_REQUIRE_RANGE(sensor, 0, mv_env_sensor_count(env) - 1);
    MV_REQUIRE(name);
    MV_REQUIRE(least);
    MV_REQUIRE(most);
    *name = mv_describe_condition(env->encoding, sensor).name;
    *least = env->least[sensor];
    *most = *least + mv_sensor_span(env->encoding, sensor);
    return MV_OK;
}
