#include "genome/reflex/vocabulary.h"

#include <inttypes.h>

#include "base/text.h"

mv_status mv_vocabulary_find(const mv_reflex_vocabulary *vocabulary, const char *name, int *sensor,
                             mv_error *error)
{
    mv_suggestion suggestion = {.typed = name};
    for (*sensor = 0; *sensor < vocabulary->sensor_count; ++*sensor)
        if (mv_text_same(vocabulary->sensors[*sensor].name, name))
            return MV_OK;
    for (int i = 0; i < vocabulary->sensor_count; i++)
        mv_suggestion_offer(&suggestion, vocabulary->sensors[i].name);
    if (suggestion.best)
        return MV_REFUSE(error, "unknown sensor '%s'; did you mean '%s'?", name, suggestion.best);
    return MV_REFUSE(
        error,
        "unknown sensor '%s'; 'marevo sensors' lists the built-in ones, and --plugin adds others",
        name);
}

mv_status mv_vocabulary_check_playable(const mv_reflex_vocabulary *vocabulary, mv_error *error)
{
    for (int i = 0; i < vocabulary->sensor_count; i++)
        if (vocabulary->origins[i].built_in == MV_NOT_BUILT_IN && !vocabulary->sensors[i].read)
            return MV_REFUSE(
                error, "sensor %s comes from a plug-in that is missing: name it with --plugin",
                vocabulary->sensors[i].name);
    return MV_OK;
}

mv_status mv_order_parse(const char *text, bool *most_conditions_win, mv_error *error)
{
    *most_conditions_win = mv_text_same(text, "most-conditions");
    if (!*most_conditions_win && !mv_text_same(text, "first"))
        return MV_REFUSE(error, "the order is 'first' or 'most-conditions', not '%s'", text);
    return MV_OK;
}

void mv_vocabulary_write(const mv_reflex_vocabulary *vocabulary, FILE *file)
{
    fprintf(file, "order %s\n", vocabulary->most_conditions_win ? "most-conditions" : "first");
    if (vocabulary->has_moves)
        fputs("moves timed\n", file);
    for (int i = 0; i < vocabulary->action_count; i++)
        fprintf(file, "action %s\n", mv_reflex_action_name(vocabulary->actions[i]));
    for (int i = 0; i < vocabulary->sensor_count; i++) {
        const mv_sensor *s = &vocabulary->sensors[i];
        fprintf(file, "described %s %d %d %s ", s->name, s->least, s->most,
                s->unit ? s->unit : "-");
        if (vocabulary->origins[i].built_in == MV_NOT_BUILT_IN)
            fprintf(file, "%016" PRIx64, vocabulary->origins[i].plugin_hash);
        else
            fputs(vocabulary->origins[i].built_in == MV_DEFINED ? MV_DEFINED_ORIGIN
                                                                : MV_BUILT_IN_ORIGIN,
                  file);
        fprintf(file, " %s\n", s->sentence);
    }
}

bool mv_vocabulary_is_hybrid(const mv_reflex_vocabulary *vocabulary)
{
    bool found = false;
    for (int i = 0; i < vocabulary->action_count; i++)
        found |= mv_action_plans(vocabulary->actions[i]);
    for (int i = 0; i < vocabulary->sensor_count; i++)
        found |= mv_sensor_is_planners(vocabulary->origins[i].built_in);
    return found;
}

void mv_vocabulary_complete(mv_reflex_vocabulary *vocabulary)
{
    mv_reflex_vocabulary *v = vocabulary;
    for (int i = 0; i < v->sensor_count; i++) {
        const int origin = v->origins[i].built_in;
        const bool is_lazy = origin == MV_DEFINED || mv_sensor_is_outlook(origin);
        v->in_place += !is_lazy && origin == i && v->in_place == i;
        const uint64_t bit = UINT64_C(1) << i;
        *(is_lazy ? &v->lazy : origin == MV_NOT_BUILT_IN ? &v->of_plugins : &v->cheap) |= bit;
        v->out_of_place |= v->in_place <= i ? v->cheap & bit : 0;
        /* A plug-in or a definition may ask for it. */
        v->keeps_outlook |= is_lazy || origin == MV_NOT_BUILT_IN;
    }
}
