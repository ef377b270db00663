/* A run's summary and options, for programs. */
#include "base/json.h"
#include "config/stored_options.h"
#include "marevo/commands.h"
#include "marevo/run.h"

static void print_summary(const mv_run_summary *s, FILE *file)
{
    fprintf(file, ", \"finished\": %s, \"generations_done\": %d, \"steps_done\": %lld",
            s->finished ? "true" : "false", s->generations_done, (long long)s->steps);
    mv_json_member("seconds", s->seconds, file);
    mv_json_member("mean_best", s->mean_best, file);
    mv_json_member("champion_generation",
                   s->generations_done ? s->champion_generation : (double)NAN, file);
    mv_json_member("champion_validation", s->validation, file);
    const mv_estimate test = s->finished ? s->test_mean : (mv_estimate){.mean = NAN};
    mv_json_member("champion_test", test.mean, file);
    mv_json_member("champion_test_low", test.mean - test.margin, file);
    mv_json_member("champion_test_high", test.mean + test.margin, file);
}

mv_status mv_run_print_json(const char *path, FILE *file, mv_error *error)
{
    MV_REQUIRE(path);
    MV_REQUIRE(file);
    mv_run_summary summary;
    MV_TRY(mv_run_summarise(path, &summary, error));
    mv_run_reader *reader;
    MV_TRY(mv_run_reader_open(path, &reader, error));
    mv_stored_options stored = {0};
    const mv_status status = mv_stored_options_read(reader, path, STORED, &stored, error);
    if (status == MV_OK) {
        fputs("{\"file\": ", file);
        mv_json_string(path, file);
        print_summary(&summary, file);
        fputs(", \"options\": {", file);
        for (int id = 0, count = 0; id < OPTION_COUNT; id++)
            if (stored.values.of[id].text && id != OPT_VOCABULARY)
                mv_json_text_member(count++, mv_options[id].name, stored.values.of[id].text, file);
        fputs("}}\n", file);
    }
    mv_stored_options_free(&stored);
    mv_run_reader_close(reader);
    return status;
}
