/* Where a sweep stands, for programs. */
#include "base/json.h"
#include "sweep/report.h"

static mv_run_standing print_run(const mv_sweep *s, const mv_sweep_run *run, FILE *file)
{
    const mv_run_standing standing = mv_sweep_standing(s, run);
    const bool is_done = standing.state == RUN_DONE;
    fputc('{', file);
    mv_json_text_member(0, "file", run->file, file);
    mv_json_text_member(1, "state", mv_run_state_names[standing.state], file);
    if (standing.state == RUN_FAILED)
        mv_json_text_member(1, "message", standing.failure.message, file);
    fprintf(file, ", \"repeat\": %d, \"finished\": %s, \"generations_done\": %d", run->repeat,
            is_done ? "true" : "false", standing.generations_done);
    mv_json_member("champion_validation", is_done ? standing.validation : NAN, file);
    mv_json_member("champion_test", is_done ? standing.test : NAN, file);
    fputs(", \"options\": {", file);
    for (int id = 0, count = 0; id < OPTION_COUNT; id++)
        if (s->is_swept[id] && s->cells[run->cell].values.of[id])
            mv_json_text_member(count++, mv_options[id].name, s->cells[run->cell].values.of[id],
                                file);
    fputs("}}", file);
    return standing;
}

mv_status mv_sweep_print_json(const char *folder, FILE *file, mv_error *error)
{
    MV_REQUIRE(folder);
    MV_REQUIRE(file);
    mv_sweep s = {.folder = folder};
    const mv_status status = mv_sweep_read_runs(&s, error);
    if (status == MV_OK) {
        fputc('{', file);
        mv_json_text_member(0, "folder", folder, file);
        fputs(", \"runs\": [", file);
        int done = 0;
        long long generations = 0;
        for (int i = 0; i < s.run_count; i++) {
            fputs(i ? ", " : "", file);
            const mv_run_standing standing = print_run(&s, &s.runs[i], file);
            done += standing.state == RUN_DONE;
            generations += standing.generations_done;
        }
        fprintf(file, "], \"runs_done\": %d, \"generations_done\": %lld, \"finished\": %s}\n", done,
                generations, done == s.run_count ? "true" : "false");
    }
    mv_sweep_free(&s);
    return status;
}
