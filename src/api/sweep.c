#include "marevo/sweep.h"

#include "base/memory_file.h"
#include "sweep/folder.h"
#include "sweep/report.h"
#include "sweep/request.h"

mv_status mv_sweep_finish(const mv_config *config, mv_evaluator *evaluator,
                          const mv_sweep_listener *listener, char **report, mv_error *error)
{
    MV_REQUIRE(report);
    *report = NULL;
    MV_REQUIRE(config);
    MV_REQUIRE(evaluator);
    if (config->given.command != FOR_SWEEP)
        return MV_REFUSE(error, "%s needs a config of the command \"sweep\"", __func__);
    memory_file m;
    MV_TRY(open_file(&m, report, error));
    const mv_sweep_context context = {config, evaluator, m.file,
                                      listener ? *listener : (mv_sweep_listener){0}};
    const mv_status status = mv_sweep_carry_out(&context, error);
    MV_TRY(close_file(&m, MV_OK, report, error));
    return status;
}

mv_status mv_sweep_states(const char *folder, char **text, mv_error *error)
{
    MV_REQUIRE(folder);
    memory_file m;
    MV_TRY(open_file(&m, text, error));
    mv_sweep s = {.folder = folder};
    const mv_status status = mv_sweep_read_folder(&s, error);
    for (int i = 0; status == MV_OK && i < s.run_count; i++)
        fprintf(m.file, "%s %s\n", mv_run_state_names[mv_sweep_standing(&s, &s.runs[i]).state],
                s.runs[i].file);
    mv_sweep_free(&s);
    return close_file(&m, status, text, error);
}
