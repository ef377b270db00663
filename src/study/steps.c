#include "study/steps.h"

#include <stdlib.h>

#include "genome/describe.h"
#include "genome/obedience.h"
#include "genome/reflex/body.h"
#include "genome/reflex/load.h"
#include "play/loop.h"

mv_status mv_observer_load(const mv_encoding **encoding, mv_error *error)
{
    return mv_vocabulary_load(&(mv_vocabulary_request){.without_sensors = "move_steps"}, encoding,
                              error);
}

typedef struct recorder {
    mv_step_list *steps;
    mv_reflex_body body;
    void *memory;
    mv_obedience obeyed;
} recorder;

static void record(recorder *r, const mv_episode *episode, mv_keys keys)
{
    mv_step_list *s = r->steps;
    const mv_observation seen = {episode->world};
    mv_obedience_follow(&r->obeyed, s->genome->encoding, &episode->agent, episode->memory);
    mv_body_update(&r->body, r->memory, &seen);
    mv_body_note_keys(r->memory, keys);
    const mv_seen_mario mario = mv_see_mario(&seen);
    s->of[s->count++] = (mv_step_record){*mv_body_read_all(&r->body),
                                         r->obeyed.latest.readings,
                                         mario.x,
                                         mario.y,
                                         r->obeyed.rule,
                                         keys};
}

static mv_status play(recorder *r, mv_player *player, mv_error *error)
{
    enum { FIRST_ROOM = 1024 };
    mv_step_list *s = r->steps;
    player->episode.memo = NULL; /* or a planner could not explain itself */
    for (s->count = 0; mv_episode_is_running(&player->episode);) {
        if (s->count == s->capacity) {
            mv_step_record *more =
                realloc(s->of, (size_t)(2 * s->capacity + FIRST_ROOM) * sizeof *more);
            if (!more)
                return MV_NO_MEMORY(error);
            s->of = more;
            s->capacity = 2 * s->capacity + FIRST_ROOM;
        }
        if (mv_watch_stops(player->watch))
            return MV_STOP(error, "stopped");
        const mv_keys keys = mv_episode_decide(&player->episode);
        record(r, &player->episode, keys);
        mv_episode_advance(&player->episode, keys);
    }
    return mv_episode_outcome(&player->episode, &s->outcome, error);
}

mv_status mv_steps_record(mv_step_list *steps, mv_player *player, int level, int32_t level_seed,
                          mv_error *error)
{
    mv_agent agent;
    MV_TRY(mv_agent_borrow(steps->genome, &agent, error));
    recorder r = {steps, .memory = calloc(1, mv_body_memory_size(steps->observer))};
    mv_body_init(&r.body, steps->observer);
    mv_status status =
        r.memory ? mv_player_begin(player, level, level_seed, &agent, error) : MV_NO_MEMORY(error);
    if (status == MV_OK)
        status = mv_player_blame(player, level, play(&r, player, error), error);
    free(r.memory);
    free(agent.self);
    return status;
}

/* An agent's own reading gets a column, unless it is one of the observer's. */
static bool is_own(const mv_step_list *steps, int condition)
{
    const mv_encoding *encoding = steps->genome->encoding;
    return mv_vocabulary_find(steps->observer, mv_describe_condition(encoding, condition).name,
                              &(int){0}, NULL) != MV_OK;
}

void mv_steps_write_csv(const mv_step_list *steps, FILE *file)
{
    const mv_encoding *encoding = steps->genome->encoding;
    const mv_reflex_vocabulary *v = steps->observer;
    int own[MV_MAX_SENSORS], own_count = 0;
    fputs("step,x,y,keys,rule", file);
    for (int i = 0; i < v->sensor_count; i++)
        fprintf(file, ",%s", v->sensors[i].name);
    for (int i = 0; i < mv_describe_condition_count(encoding); i++) {
        if (is_own(steps, i)) {
            own[own_count++] = i;
            fprintf(file, ",%s", mv_describe_condition(encoding, i).name);
        }
    }
    for (const mv_step_record *s = steps->of; s < steps->of + steps->count; s++) {
        fprintf(file, "\n%d,%.9g,%.9g,%u,", (int)(s - steps->of) + 1, s->x, s->y, s->keys);
        if (s->rule != MV_NO_RULE)
            fprintf(file, "%d", mv_describe_number(encoding, s->rule));
        for (int i = 0; i < v->sensor_count; i++)
            fprintf(file, ",%d", v->sensors[i].least + s->readings.of[i]);
        for (int i = 0; i < own_count; i++)
            fprintf(file, ",%d", mv_describe_reading(encoding, own[i], s->own.of[own[i]]));
    }
    fputc('\n', file);
}
