/* `marevo judge`. Levels are read and judged a batch at a time, so that any number fit in memory.
 */
#include "marevo/judge.h"

#include <limits.h>
#include <stdlib.h>

#include "base/memory_file.h"
#include "base/text.h"
#include "config/config.h"
#include "config/levels.h"
#include "judge/task.h"

enum { BATCH_BYTES = 24 << 20 /* of texts and results together */, LARGEST_BLOCK = 8 };

typedef struct batch {
    mv_evaluator *evaluator;
    mv_judge_terms terms;
    mv_judgement_callback *callback;
    void *context;
    int count, room;
    size_t *places;
    bool *is_faulty; /* its text is then the cause */
    char *texts, *results;
    size_t text_size, text_room;
} batch;

static void report(const batch *b, int i)
{
    const mv_judge_result *result =
        (mv_judge_result *)(b->results + (size_t)i * mv_judge_result_size(&b->terms));
    mv_judgement j = result->judgement;
    const char *name = b->texts + b->places[i], *cause = name + strlen(name) + 1;
    char level[PATH_MAX], note[2 * sizeof(mv_error)];
    j.level = mv_text_as_utf8(name, level, sizeof level);
    j.keys = result->keys;
    j.note = mv_text_as_utf8(b->is_faulty[i] ? cause + 1 : result->note.message, note, sizeof note);
    b->callback(b->context, &j);
}

static mv_status flush(batch *b, mv_error *error)
{
    const mv_map map = {
        .function = mv_judge_levels,
        .count = b->count,
        .group = 1,
        .largest_block = LARGEST_BLOCK,
        .inputs = {[MV_JUDGE_TERMS] = {&b->terms, sizeof b->terms},
                   [MV_JUDGE_TEXTS] = {b->texts, b->text_size},
                   [MV_JUDGE_PLACES] = {b->places, (size_t)b->count * sizeof *b->places}},
        .result_size = mv_judge_result_size(&b->terms),
        .results = b->results,
    };
    if (b->count > 0)
        MV_TRY(mv_map_run(b->evaluator, &map, error));
    for (int i = 0; i < b->count; i++)
        report(b, i);
    b->count = 0;
    b->text_size = 0;
    return MV_OK;
}

static mv_status add_level(void *context, const char *text, size_t size, const char *name,
                           mv_error *error)
{
    batch *b = context;
    if (b->count == b->room ||
        b->text_size + (size_t)b->count * mv_judge_result_size(&b->terms) > BATCH_BYTES)
        MV_TRY(flush(b, error));
    const size_t name_size = strlen(name) + 1, wanted = b->text_size + name_size + size + 1;
    if (wanted > b->text_room) {
        char *larger = realloc(b->texts, 2 * wanted);
        if (!larger)
            return MV_NO_MEMORY(error);
        b->texts = larger;
        b->text_room = 2 * wanted;
    }
    memcpy(b->texts + b->text_size, name, name_size);
    memcpy(b->texts + b->text_size + name_size, text, size);
    b->texts[wanted - 1] = '\0';
    b->is_faulty[b->count] = false;
    b->places[b->count++] = b->text_size;
    b->text_size = wanted;
    return MV_OK;
}

/* It keeps its place among the others, as a level that is empty and has its cause behind it. */
static mv_status add_fault(void *context, const char *name, mv_error *error)
{
    batch *b = context;
    char text[1 + sizeof error->message] = "";
    const int length = snprintf(text + 1, sizeof text - 1, "%s", error->message);
    MV_TRY(add_level(b, text, 1 + (size_t)length, name, error));
    b->is_faulty[b->count - 1] = true;
    return MV_OK;
}

mv_status mv_judge(const mv_config *config, mv_evaluator *evaluator,
                   mv_judgement_callback *callback, void *context, mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(evaluator);
    MV_REQUIRE(callback);
    const mv_settings *s = &config->settings;
    if (config->given.command != FOR_JUDGE)
        return MV_REFUSE(error, "%s: the config must be from mv_config_new(\"judge\")", __func__);
    if (!s->levels[MV_TRAINING])
        return MV_REFUSE(error, "say which levels to judge, as in --levels FOLDER");
    const mv_suite *suite = &s->experiment.task.suite;
    batch b = {evaluator,
               {suite->edition, suite->time_limit, suite->mode, suite->creatures, s->nodes},
               callback,
               context};
    b.room = (int)(BATCH_BYTES / mv_judge_result_size(&b.terms));
    b.places = malloc((size_t)b.room * sizeof *b.places);
    b.is_faulty = malloc((size_t)b.room * sizeof *b.is_faulty);
    b.results = malloc(BATCH_BYTES);
    mv_error own; /* the causes of faults are wanted even if the caller wants none */
    mv_status status = b.places && b.is_faulty && b.results
                           ? mv_levels_walk(s->levels[MV_TRAINING], s->legend,
                                            (mv_level_sink){add_level, &b}, add_fault, &own)
                           : MV_NO_MEMORY(&own);
    if (status == MV_OK)
        status = flush(&b, &own);
    if (status != MV_OK)
        mv_error_set(error, "%s", own.message);
    free(b.places);
    free(b.is_faulty);
    free(b.results);
    free(b.texts);
    return status;
}

const char *mv_verdict_name(mv_verdict verdict)
{
    static const char *const names[MV_VERDICTS] = {"won", "unwinnable", "unknown", "error"};
    return (unsigned)verdict < MV_VERDICTS ? names[verdict] : "";
}

static void print_field(const char *text, FILE *file)
{
    const char *quote = strpbrk(text, ",\"\r\n") ? "\"" : "";
    fputs(quote, file);
    for (; *text; text++)
        fprintf(file, *text == '"' ? "\"%c" : "%c", *text);
    fputs(quote, file);
}

static void print_numbers(const mv_judgement *j, FILE *file)
{
    const mv_play_measures *p = &j->play;
    const mv_level_measures *m = &j->measures;
    const locale_t host = mv_text_enter_c_locale();
    fprintf(file, "%.6g,%d,%d,%d,%d,%d,", p->completion, p->jumps, p->kills.total, p->coins,
            p->steps, j->nodes);
    fprintf(file, "%.6g,%d,%d,%d,%d,%d,%d,%d,%d,%d,", p->longest_jump, p->longest_jump_steps,
            p->time_left, p->kills.stomp, p->kills.fire, p->kills.shell, p->hurts, p->mode,
            p->column, p->row);
    if (j->verdict == MV_VERDICT_UNWINNABLE)
        fprintf(file, "%d", j->last_column);
    fprintf(file, ",%d,%d,%.6g,%.6g,%d,%d,%d,%d,%d,", j->starts_on_roof, m->leniency, m->linearity,
            m->density, m->enemies, m->gaps, m->powerups, m->width, m->rows);
    mv_text_leave_c_locale(host);
}

void mv_judgement_print_csv(const mv_judgement *judgement, FILE *file)
{
    static const char numbers[] =
        "completion,jumps,kills,coins,steps,nodes,longest_jump,longest_jump_steps,time_left,"
        "stomp_kills,fire_kills,shell_kills,hurts,mode,column,row,last_column,starts_on_roof,"
        "leniency,linearity,density,enemies,gaps,powerups,width,rows,";
    if (!file)
        return;
    if (!judgement) {
        fprintf(file, "level,verdict,keys,%snote\n", numbers);
        return;
    }
    print_field(judgement->level, file);
    fprintf(file, ",%s,%s,", mv_verdict_name(judgement->verdict), judgement->keys);
    if (judgement->verdict != MV_VERDICT_ERROR)
        print_numbers(judgement, file);
    for (const char *c = numbers; judgement->verdict == MV_VERDICT_ERROR && *c; c++)
        fputs(*c == ',' ? "," : "", file);
    print_field(judgement->note, file);
    fputc('\n', file);
}

static void print_row(void *file, const mv_judgement *judgement)
{
    mv_judgement_print_csv(judgement, file);
}

mv_status mv_judge_csv(const mv_config *config, mv_evaluator *evaluator, char **text,
                       mv_error *error)
{
    MV_REQUIRE(text);
    memory_file m;
    MV_TRY(open_file(&m, text, error));
    mv_judgement_print_csv(NULL, m.file);
    return close_file(&m, mv_judge(config, evaluator, print_row, m.file, error), text, error);
}
