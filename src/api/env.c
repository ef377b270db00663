/* An env of a config, and its observations as arrays. */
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

mv_status mv_env_look(mv_env *env, mv_grid *views, float *states, mv_error *error)
{
    MV_REQUIRE(env);
    MV_REQUIRE(views);
    MV_REQUIRE(states);
    for (int i = 0; i < env->count; i++, states += MV_STATE_VALUES) {
        MV_TRY(mv_env_check_was_reset(env, i, error));
        mv_env_world *w = &env->worlds[i];
        mv_window_look(&w->window, &w->seen, views[i]);
        const mv_seen_mario m = mv_see_mario(&w->seen);
        const float state[MV_STATE_VALUES] = {m.x,
                                              m.y,
                                              m.x - w->last_x,
                                              m.y - w->last_y,
                                              (float)m.mode,
                                              m.on_ground,
                                              m.may_jump,
                                              m.may_shoot,
                                              m.carrying,
                                              (float)mv_see_time_left(&w->seen)};
        memcpy(states, state, sizeof state);
    }
    return MV_OK;
}

int mv_env_sensor_count(const mv_env *env)
{
    return env && env->encoding ? mv_sensor_count(env->encoding) : 0;
}

mv_status mv_env_sensor(const mv_env *env, int sensor, const char **name, int *least, int *most,
                        mv_error *error)
{
    MV_REQUIRE_RANGE(sensor, 0, mv_env_sensor_count(env) - 1);
    MV_REQUIRE(name);
    MV_REQUIRE(least);
    MV_REQUIRE(most);
    *name = mv_describe_condition(env->encoding, sensor).name;
    *least = mv_describe_reading(env->encoding, sensor, 0);
    *most = *least + mv_sensor_span(env->encoding, sensor);
    return MV_OK;
}

mv_status mv_env_sense(const mv_env *env, float *readings, mv_error *error)
{
    MV_REQUIRE(readings);
    const int sensors = mv_env_sensor_count(env);
    if (sensors == 0)
        return MV_REFUSE(error, "%s: the env does not sense", __func__);
    int least[MV_MAX_SENSORS];
    for (int sensor = 0; sensor < sensors; sensor++)
        least[sensor] = mv_describe_reading(env->encoding, sensor, 0);
    for (int i = 0; i < env->count; i++) {
        MV_TRY(mv_env_check_was_reset(env, i, error));
        for (int sensor = 0; sensor < sensors; sensor++)
            *readings++ = (float)(least[sensor] + env->worlds[i].readings.of[sensor]);
    }
    return MV_OK;
}
