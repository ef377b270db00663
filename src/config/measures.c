#include "config/measures.h"

#include <stdlib.h>
#include <string.h>

#include "base/print.h"
#include "base/text.h"

static mv_status find(const char *name, mv_measure *measure, mv_error *error)
{
    char names[256] = "";
    for (const mv_measure_kind *kind = mv_measure_kinds; kind->name; kind++) {
        *measure = mv_measure_of_kind(kind);
        if (mv_text_same(kind->name, name))
            return MV_OK;
        sprintf(strchr(names, '\0'), "%s%s", *names ? ", " : "", kind->name);
    }
    return MV_REFUSE(error, "'%s' is not one of %s", name, names);
}

mv_measures mv_measures_named(const char *first, const char *second)
{
    mv_measures measures = {2};
    find(first, &measures.of[0], NULL);
    find(second, &measures.of[1], NULL);
    return measures;
}

static mv_status read_direction(const char *text, mv_measure *measure, mv_error *error)
{
    measure->less_is_better = mv_text_same(text, "min");
    if (!measure->less_is_better && !mv_text_same(text, "max"))
        return MV_REFUSE(error, "'%s' after %s is neither min nor max", text, measure->kind->name);
    return MV_OK;
}

static mv_status read_range(char *text, mv_measure *measure, mv_error *error)
{
    char *dots = strstr(text, "..");
    if (dots)
        *dots = '\0';
    if (!dots || dots[2] == '.' || !mv_text_real(text, &measure->least) ||
        !mv_text_real(dots + 2, &measure->most) || measure->least >= measure->most)
        return MV_REFUSE(error, "the range of %s is not LEAST..MOST, such as 0..0.5",
                         measure->kind->name);
    return MV_OK;
}

static mv_status add(char *word, bool are_objectives, mv_measures *measures, mv_error *error)
{
    if (measures->count == MV_MOST_MEASURES)
        return MV_REFUSE(error, "the list may have %d entries at most", MV_MOST_MEASURES);
    mv_measure *measure = &measures->of[measures->count++];
    char *colon = strchr(word, ':');
    if (colon)
        *colon = '\0';
    MV_TRY(find(word, measure, error));
    for (const mv_measure *earlier = measures->of; earlier < measure; earlier++)
        if (earlier->kind == measure->kind)
            return MV_REFUSE(error, "%s is named twice", word);
    if (!are_objectives && measure->kind == mv_measure_kinds)
        return MV_REFUSE(error,
                         "the score is what a cell's elite is chosen by, so it is no descriptor");
    return !colon           ? MV_OK
           : are_objectives ? read_direction(colon + 1, measure, error)
                            : read_range(colon + 1, measure, error);
}

mv_status mv_measures_parse(const char *text, bool are_objectives, mv_measures *measures,
                            mv_error *error)
{
    char *copy = strdup(text), *rest = copy;
    mv_status status = copy ? MV_OK : MV_NO_MEMORY(error);
    measures->count = 0;
    for (char *word; status == MV_OK && (word = mv_text_word(&rest, " \t,;"));)
        status = add(word, are_objectives, measures, error);
    free(copy);
    if (status == MV_OK && measures->count < 1 + are_objectives)
        return MV_REFUSE(error, "name at least %s", are_objectives ? "two" : "one");
    return status;
}

void mv_measures_print(const mv_measures *measures, bool are_objectives, FILE *file)
{
    for (const mv_measure *m = measures->of; m < measures->of + measures->count; m++) {
        fprintf(file, "%s%s:", m == measures->of ? "" : ",", m->kind->name);
        if (are_objectives) {
            fputs(m->less_is_better ? "min" : "max", file);
            continue;
        }
        mv_print_real(m->least, file);
        fputs("..", file);
        mv_print_real(m->most, file);
    }
}
