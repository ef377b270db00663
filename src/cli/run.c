#include "cli/run.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "cli/founders.h"
#include "cli/progress.h"
#include "cli/provenance.h"
#include "cli/stop.h"
#include "cli/stored_options.h"
#include "cli/values.h"
#include "store/claim.h"

typedef struct run {
    const run_context *context;
    run_remark remark;
    const char *name;    /* as the user gave it */
    char path[PATH_MAX]; /* with links followed, since the file is replaced by a rename */
    mv_claim claim;
    mv_run_reader *earlier; /* the file that is resumed, until it is copied */
    stored_options kept;
    settings settings;
    mv_evolution evolution;
    mv_run_writer *writer;
} run;

static mv_status claim_and_open(run *r, const option_values *given, mv_error *error)
{
    settings early = settings_default();
    static const option_id needed[] = {OPT_OUT, OPT_RESUME, OPT_FORCE};
    for (int i = 0; i < MV_COUNT(needed); i++)
        if (given->of[needed[i]].text)
            MV_TRY(value_parse(needed[i], given->of[needed[i]].text, &early, error));
    if (!early.out || !*early.out)
        return MV_REFUSE(error, "--out is needed, to name the run file");
    if (early.resume && early.force)
        return MV_REFUSE(error, "give --resume or --force, not both");
    r->name = early.out;
    if (!realpath(r->name, r->path))
        snprintf(r->path, sizeof r->path, "%s", r->name);

    struct stat file;
    if (stat(r->path, &file) == 0 && !S_ISREG(file.st_mode))
        return MV_REFUSE(error, "--out: %s is not a file", r->name);
    MV_TRY(mv_claim_take(&r->claim, r->path, error));
    if (stat(r->path, &file) != 0 || early.force)
        return MV_OK;
    if (!early.resume)
        return MV_REFUSE(error, "%s exists; --resume goes on with it, and --force overwrites it",
                         r->name);
    return mv_run_reader_open(r->name, &r->earlier, error);
}

/* The file keeps the founders, so theirs need not exist any more; but they may not have changed. */
static mv_status restore_founders(run *r, const char *given, mv_error *error)
{
    const mv_run_facts *facts = mv_run_reader_facts(r->earlier);
    const char *kept = r->kept.values.of[OPT_START_FROM].text;
    mv_experiment *x = &r->settings.experiment;
    const size_t size = (size_t)facts->founder_count * mv_experiment_genome_size(x);
    if (given) {
        const bool same = founders_load_kept(&r->settings, r->context->kept_agents, error) == MV_OK
                              ? x->founder_count == facts->founder_count &&
                                    memcmp(x->founders, facts->founders, size) == 0
                              : kept && strcmp(kept, given) == 0;
        if (!same)
            return MV_REFUSE(error, "%s was not started from what --start-from names", r->name);
    }
    r->settings.start_from = kept;
    free(x->founders);
    x->founder_count = facts->founder_count;
    x->founders = size ? malloc(size) : NULL;
    if (x->founders)
        memcpy(x->founders, facts->founders, size);
    return x->founders || !size ? MV_OK : MV_NO_MEMORY(error);
}

static mv_status read_kept_options(run *r, mv_error *error)
{
    const mv_run_facts *facts = mv_run_reader_facts(r->earlier);
    const size_t genes =
        (size_t)facts->founder_count * mv_genome_size(facts->kind, facts->shape.rows);
    int64_t checksum;
    MV_TRY(stored_options_read(r->earlier, r->name, STORED, &r->kept, error));
    MV_TRY(mv_run_reader_options_checksum(r->earlier, &checksum, error));
    if (checksum != stored_options_checksum(&r->kept, facts->founders, genes))
        return MV_REFUSE(error, "%s: the run file is damaged: its options fail their checksum",
                         r->name);
    return MV_OK;
}

static mv_status settle_resumed(run *r, const option_values *given, mv_error *error)
{
    const mv_run_facts *facts = mv_run_reader_facts(r->earlier);
    if (facts->agent_version != facts->kind->version)
        return MV_REFUSE(error,
                         "%s has agent_version %d of %s, and this marevo plays version %d; "
                         "--start-from can carry its rules into a new run",
                         r->name, facts->agent_version, facts->kind->name, facts->kind->version);
    MV_TRY(read_kept_options(r, error));
    MV_TRY(stored_options_check(&r->kept, given, r->name, error));
    option_values values = *given;
    option_values_fall_back(&values, &r->kept.values);
    MV_TRY(settings_resolve_experiment(&values, &r->settings, error));

    const settings *s = &r->settings;
    const mv_shape shape = mv_experiment_shape(&s->experiment);
    if (memcmp(&shape, &facts->shape, sizeof shape) != 0 || !r->kept.values.of[OPT_SEED].text ||
        s->save_population != facts->has_population || facts->founder_count > shape.individuals)
        return MV_REFUSE(error, "%s: the run file is damaged: its options do not fit its data",
                         r->name);
    if (s->generations < facts->generations)
        return MV_REFUSE(
            error, "%s is a run of %d generations; --%s can extend it, but not cut it to %d",
            r->name, facts->generations,
            options[s->is_set[OPT_EVALUATIONS] ? OPT_EVALUATIONS : OPT_GENERATIONS].name,
            s->generations);
    return restore_founders(r, given->of[OPT_START_FROM].text, error);
}

static mv_status settle(run *r, const option_values *given, mv_error *error)
{
    if (r->earlier)
        return settle_resumed(r, given, error);
    MV_TRY(settings_resolve_experiment(given, &r->settings, error));
    return founders_load_kept(&r->settings, r->context->kept_agents, error);
}

static mv_status create_file(run *r, mv_error *error)
{
    const mv_run_facts *facts = r->earlier ? mv_run_reader_facts(r->earlier) : &(mv_run_facts){0};
    provenance now;
    provenance_init(&now, r->context->cluster, r->context->command_line, facts->generations_done);
    mv_provenance *starts = calloc((size_t)facts->start_count + 1, sizeof *starts);
    stored_options stored = {0};
    mv_status status =
        starts ? stored_options_of(&r->settings, &stored, error) : MV_NO_MEMORY(error);
    if (status == MV_OK) {
        for (int i = 0; i < facts->start_count; i++)
            starts[i] = facts->starts[i];
        starts[facts->start_count] = now.record;
        const mv_experiment *x = &r->settings.experiment;
        const mv_run_plan plan = {
            x,
            r->settings.generations,
            r->settings.save_population,
            stored.attribute_count,
            stored.attributes,
            facts->start_count + 1,
            starts,
            stored_options_checksum(&stored, x->founders,
                                    (size_t)x->founder_count * mv_experiment_genome_size(x)),
        };
        status = mv_run_writer_create(r->path, &plan, &r->writer, error);
    }
    stored_options_free(&stored);
    free(starts);
    return status;
}

static mv_status copy_earlier_rows(run *r, mv_error *error)
{
    mv_evolution *e = &r->evolution;
    while (r->earlier && e->generations_done < mv_run_reader_facts(r->earlier)->generations_done) {
        if (stop_requested()) {
            mv_error_set(error, "stopped, and left %s as it was", r->name);
            return MV_STOPPED;
        }
        MV_TRY(mv_run_reader_generation(r->earlier, e->generations_done, &e->next, error));
        mv_evolution_adopt_next(e);
        MV_TRY(mv_run_writer_append(r->writer, &e->latest, error));
    }
    mv_run_reader_close(r->earlier);
    r->earlier = NULL;
    return MV_OK;
}

static mv_status evolve(run *r, const mv_evaluator *evaluator, progress *bar, mv_error *error)
{
    mv_evolution *e = &r->evolution;
    while (e->generations_done < r->settings.generations) {
        if (stop_requested())
            return MV_STOPPED;
        MV_TRY(mv_evolution_advance(e, evaluator, error));
        MV_TRY(mv_run_writer_append(r->writer, &e->latest, error));
        char note[48];
        snprintf(note, sizeof note, "best %.0f", e->latest.best);
        progress_update(bar, e->generations_done, note);
    }
    MV_TRY(mv_run_writer_commit(r->writer, error));
    MV_TRY(mv_evolution_conclude(e, evaluator, error));
    return mv_run_writer_finish(r->writer, &e->champion, error);
}

static mv_status carry_out(run *r, const option_values *given, mv_error *error)
{
    MV_TRY(claim_and_open(r, given, error));
    MV_TRY(settle(r, given, error));
    const settings *s = &r->settings;
    const mv_run_facts *facts = r->earlier ? mv_run_reader_facts(r->earlier) : NULL;
    if (facts && facts->finished && facts->generations == s->generations) {
        r->remark = RUN_WAS_FINISHED;
        return MV_OK;
    }

    if (s->is_set[OPT_MAX_TIME])
        stop_after(s->max_time);
    MV_TRY(mv_evolution_init(&r->evolution, &s->experiment, error));
    MV_TRY(create_file(r, error));
    MV_TRY(copy_earlier_rows(r, error));
    MV_TRY(mv_run_writer_publish(r->writer, error));

    progress bar =
        progress_begin(s->progress, "generation", r->evolution.generations_done, s->generations);
    const mv_status status = evolve(r, r->context->evaluator, &bar, error);
    progress_end(&bar);
    if (status == MV_OK)
        return MV_OK;
    if (status == MV_STOPPED)
        mv_error_set(error, "stopped with %d of %d generations in %s; --resume goes on",
                     r->evolution.generations_done, s->generations, r->name);
    /* Whatever went wrong, the generations before it are sound. */
    MV_TRY(mv_run_writer_commit(r->writer, error));
    return status;
}

mv_status run_in_context(const option_values *given, const run_context *context, run_remark *remark,
                         mv_error *error)
{
    run r = {.context = context};
    const mv_status status = carry_out(&r, given, error);
    *remark = r.claim.taken_by_another ? RUN_IS_CLAIMED : r.remark;
    mv_run_writer_close(r.writer);
    mv_evolution_free(&r.evolution);
    settings_free(&r.settings);
    stored_options_free(&r.kept);
    mv_run_reader_close(r.earlier);
    mv_claim_release(&r.claim);
    return status;
}

mv_status run_to_end(const option_values *given, mv_cluster *cluster, const char *command_line,
                     mv_error *error)
{
    const mv_evaluator evaluator = mv_cluster_evaluator(cluster);
    run_remark remark;
    return run_in_context(given, &(run_context){cluster, &evaluator, command_line, NULL}, &remark,
                          error);
}
