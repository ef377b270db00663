#include <string.h>

#include "cli/command.h"

typedef struct table {
    bool is_csv;
    int rows, of_verdict[MV_VERDICTS];
} table;

static void print_for_people(const mv_judgement *j)
{
    const mv_play_measures *p = &j->play;
    printf("%-10s", mv_verdict_name(j->verdict));
    if (j->verdict == MV_VERDICT_ERROR) {
        printf("%79s%s\n", "", j->note);
        return;
    }
    printf(" %9.0f%% %6d %6d %6d %6d %8d %9d %10.2f %8.2f  %s%s%s\n",
           (double)(int)(100 * p->completion), p->steps, p->jumps, p->kills.total, p->coins,
           j->nodes, j->measures.leniency, j->measures.linearity, j->measures.density, j->level,
           *j->note ? ": " : "", j->note);
}

static void print_row(void *context, const mv_judgement *judgement)
{
    table *t = context;
    if (t->rows++ == 0 && t->is_csv)
        mv_judgement_print_csv(NULL, stdout);
    else if (t->rows == 1)
        puts("verdict    completion  steps  jumps  kills  coins    nodes  leniency  linearity  "
             "density  level");
    t->of_verdict[judgement->verdict]++;
    if (t->is_csv)
        mv_judgement_print_csv(judgement, stdout);
    else
        print_for_people(judgement);
}

static mv_status run(const invocation *call, mv_error *error)
{
    table t = {strcmp(option_text(call->config, "format"), "csv") == 0};
    const mv_status status = mv_judge(call->config, call->evaluator, print_row, &t, error);
    if (status != MV_OK)
        return status;
    if (!t.is_csv)
        printf("\n%d won, %d unwinnable, %d unknown; --format csv has the keys of each\n",
               t.of_verdict[MV_VERDICT_WON], t.of_verdict[MV_VERDICT_UNWINNABLE],
               t.of_verdict[MV_VERDICT_UNKNOWN]);
    if (t.of_verdict[MV_VERDICT_ERROR] == 0)
        return MV_OK;
    snprintf(error->message, sizeof error->message,
             "%d of %d levels could not be read; their rows say why",
             t.of_verdict[MV_VERDICT_ERROR], t.rows);
    return MV_BAD_INPUT;
}

const command command_judge = {
    .name = "judge",
    .usage = "--levels PATH [OPTIONS]",
    .summary = "say whether text levels can be won, with proof, and measure them",
    .spreads = true,
    .run = run,
};
