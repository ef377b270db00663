#include "run/run.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/disk.h"
#include "base/lock.h"
#include "base/util.h"
#include "config/initial_genomes.h"
#include "config/stored_options.h"
#include "config/values.h"
#include "run/provenance.h"
#include "run/resume.h"
#include "run/training.h"

struct mv_run {
    mv_config *config; /* a copy, which the settings borrow from; NULL in a sweep */
    mv_run_context context;
    double opened_at;
    const char *name;    /* as the user gave it */
    char path[PATH_MAX]; /* with links followed, since the file is replaced by a rename */
    mv_lock lock;
    mv_run_reader *earlier; /* the file that is resumed, until it is copied */
    mv_stored_options kept;
    mv_settings settings;
    mv_training training;
    mv_run_writer *writer; /* NULL if the run was finished before */
    int done_before;
    int64_t steps_before;
    bool finished;
    bool write_failed;
};

static mv_status lock_and_open(mv_run *r, const mv_option_values *given, mv_error *error)
{
    mv_settings early = mv_settings_default();
    static const mv_option_id needed[] = {OPT_OUT, OPT_RESUME, OPT_FORCE};
    for (int i = 0; i < MV_COUNT(needed); i++)
        if (given->of[needed[i]].text)
            MV_TRY(mv_value_parse(needed[i], given->of[needed[i]].text, &early, error));
    if (!early.out || !*early.out)
        return MV_REFUSE(error, "--out is needed, to name the run file");
    if (early.resume && early.force)
        return MV_REFUSE(error, "give --resume or --force, not both");
    r->name = early.out;
    mv_disk_follow_links(r->name, r->path);

    struct stat file;
    if (stat(r->path, &file) == 0 && !S_ISREG(file.st_mode))
        return MV_REFUSE(error, "--out: %s is not a file", r->name);
    MV_TRY(mv_lock_take(&r->lock, r->path, error));
    if (stat(r->path, &file) != 0 || early.force)
        return MV_OK;
    if (!early.resume)
        return MV_REFUSE(error, "%s exists; --resume goes on with it, and --force overwrites it",
                         r->name);
    return mv_run_reader_open(r->name, &r->earlier, error);
}

static mv_status settle(mv_run *r, const mv_option_values *given, mv_error *error)
{
    if (r->earlier)
        return mv_resume_settle(
            &(mv_resume){r->earlier, r->name, r->context.kept_agents, &r->kept, &r->settings},
            given, error);
    MV_TRY(mv_settings_resolve_experiment(given, &r->settings, error));
    return mv_initial_genomes_load(&r->settings, r->context.kept_agents, error);
}

/* `is_start` adds this start or resume to those of the earlier file. */
static mv_status create_file(mv_run *r, bool is_start, mv_error *error)
{
    const mv_run_facts *facts = r->earlier ? mv_run_reader_facts(r->earlier) : &(mv_run_facts){0};
    mv_provenance_of_now now;
    mv_provenance_init(&now, r->context.evaluator, r->context.command_line,
                       facts->generations_done);
    mv_provenance *starts = calloc((size_t)facts->start_count + 1, sizeof *starts);
    mv_stored_options stored = {0};
    mv_status status =
        starts ? mv_stored_options_of(&r->settings, &stored, error) : MV_NO_MEMORY(error);
    if (status == MV_OK) {
        for (int i = 0; i < facts->start_count; i++)
            starts[i] = facts->starts[i];
        const mv_experiment *x = &r->settings.experiment;
        starts[facts->start_count] = now.record;
        starts[facts->start_count].search_version = 1 + x->strategy->revisions;
        const mv_run_plan plan = {
            x,
            r->settings.generations,
            r->settings.save_population,
            stored.attribute_count,
            stored.attributes,
            facts->start_count + is_start,
            starts,
            mv_stored_options_checksum(&stored, x->initial_genomes,
                                       (size_t)x->initial_count * mv_experiment_genome_size(x)),
            stored.suite_names,
            r->earlier,
        };
        status = mv_run_writer_create(r->path, &plan, &r->writer, error);
    }
    mv_stored_options_free(&stored);
    free(starts);
    return status;
}

static bool should_stop(const mv_run *r)
{
    const mv_settings *s = &r->settings;
    return mv_stop_is_requested(&r->context.evaluator->stop) ||
           (s->is_set[OPT_MAX_TIME] && mv_clock_seconds() - r->opened_at >= s->max_time);
}

static mv_status copy_earlier_rows(mv_run *r, mv_error *error)
{
    mv_evolution *e = &r->training.evolution;
    while (e->generations_done < r->done_before) {
        if (should_stop(r))
            return MV_STOP(error, "stopped, and left %s as it was", r->name);
        MV_TRY(mv_run_reader_generation(r->earlier, e->generations_done, &e->next, error));
        if (mv_run_reader_facts(r->earlier)->format < 3)
            MV_TRY(mv_training_renew_validation(&r->training, error));
        mv_training_adopt_next(&r->training);
        MV_TRY(mv_run_writer_append(r->writer, &e->latest, error));
    }
    mv_run_reader_close(r->earlier);
    r->earlier = NULL;
    return MV_OK;
}

static bool counts_steps(const mv_run *r)
{
    return r->settings.is_set[OPT_STEPS];
}

static mv_status copy_into_new_file(mv_run *r, mv_error *error)
{
    MV_TRY(mv_run_writer_commit(r->writer, error));
    mv_run_writer_close(r->writer);
    r->writer = NULL;
    MV_TRY(mv_run_reader_open(r->path, &r->earlier, error));
    MV_TRY(create_file(r, false, error));
    mv_generation *spare = &r->training.evolution.next;
    for (int i = 0; i < r->training.evolution.generations_done; i++) {
        MV_TRY(mv_run_reader_generation(r->earlier, i, spare, error));
        MV_TRY(mv_run_writer_append(r->writer, spare, error));
    }
    mv_run_reader_close(r->earlier);
    r->earlier = NULL;
    return mv_run_writer_publish(r->writer, error);
}

/* Nobody knows how many generations a budget of steps will pay for. So their number doubles
 * whenever it is reached, and is cut to size at the end. */
static mv_status make_room(mv_run *r, mv_error *error)
{
    const int done = r->training.evolution.generations_done, planned = r->settings.generations;
    const bool is_spent = r->training.steps >= r->settings.steps;
    if (counts_steps(r) && (is_spent || done == planned))
        r->settings.generations = is_spent ? done : mv_min(2 * done, MV_MAX_GENERATIONS);
    const bool is_full = done < planned && done == mv_run_writer_room(r->writer);
    return is_full || r->settings.generations != planned ? copy_into_new_file(r, error) : MV_OK;
}

static void report_progress(const mv_run *r, const char *note)
{
    const int64_t budget = r->settings.steps, played = r->training.steps;
    mv_tell_progress(&r->context.listeners,
                     counts_steps(r)
                         ? (mv_progress){"step", played < budget ? played : budget, budget,
                                         r->steps_before < budget ? r->steps_before : budget, note}
                         : (mv_progress){"generation", mv_run_generations_done(r),
                                         r->settings.generations, r->done_before, note});
}

static bool is_finished_with_more(const mv_run *r, const mv_option_values *given)
{
    mv_option_values values = *given;
    values.skip_vocabulary = values.skip_levels = true;
    mv_settings asked;
    mv_attribute steps = {0};
    mv_run_reader_attribute(r->earlier, "steps", &steps);
    const mv_run_facts *facts = mv_run_reader_facts(r->earlier);
    const bool has_more =
        mv_settings_resolve_experiment(&values, &asked, NULL) == MV_OK && facts->finished &&
        (asked.steps ? steps.integer > asked.steps : facts->generations > asked.generations);
    mv_settings_free(&asked);
    return has_more;
}

/* The file is replaced by a rename, which its own mode would not prevent. */
static mv_status check_replaceable(const mv_run *r, mv_error *error)
{
    struct stat file;
    if (stat(r->path, &file) == 0 && (!(file.st_mode & 0222) || access(r->path, W_OK) != 0))
        return MV_REFUSE(error, "%s is read-only, so it is left as it is; copy it, or chmod +w",
                         r->name);
    return MV_OK;
}

static mv_status start(mv_run *r, const mv_option_values *given, mv_error *error)
{
    r->opened_at = mv_clock_seconds();
    MV_TRY(lock_and_open(r, given, error));
    mv_option_values values = *given;
    if (r->context.takes_longer_runs && r->earlier && is_finished_with_more(r, given))
        values.of[OPT_GENERATIONS] = values.of[OPT_EVALUATIONS] = values.of[OPT_STEPS] =
            (struct mv_option_value){0};
    MV_TRY(settle(r, &values, error));
    if (r->earlier) {
        const mv_run_facts *facts = mv_run_reader_facts(r->earlier);
        r->done_before = facts->generations_done;
        r->finished = facts->finished && facts->generations == r->settings.generations &&
                      mv_resume_has_same_steps(&r->kept, &r->settings);
    }
    if (r->finished)
        return MV_OK;
    MV_TRY(mv_encoding_check_playable(r->settings.experiment.task.encoding, error));
    MV_TRY(check_replaceable(r, error));
    MV_TRY(mv_training_init(&r->training, &r->settings.experiment, r->context.evaluator, error));
    MV_TRY(create_file(r, true, error));
    MV_TRY(copy_earlier_rows(r, error));
    MV_TRY(mv_run_writer_publish(r->writer, error));
    MV_TRY(make_room(r, error));
    r->steps_before = r->training.steps;
    report_progress(r, "");
    return MV_OK;
}

static void clear(mv_run *r)
{
    mv_run_writer_close(r->writer);
    mv_training_free(&r->training);
    mv_settings_free(&r->settings);
    mv_stored_options_free(&r->kept);
    mv_run_reader_close(r->earlier);
    mv_lock_release(&r->lock);
    mv_config_free(r->config);
}

mv_status mv_run_open(const mv_config *config, mv_evaluator *evaluator, mv_run **run,
                      mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(evaluator);
    MV_REQUIRE(run);
    mv_run *r = *run = calloc(1, sizeof *r);
    if (!r)
        return MV_NO_MEMORY(error);
    mv_status status = mv_config_copy(config, &r->config, error);
    if (status == MV_OK) {
        const char *command_line = r->config->command_line;
        r->context =
            (mv_run_context){evaluator, command_line ? command_line : "", NULL, config->listeners};
        status = start(r, &r->config->values, error);
    }
    if (status != MV_OK) {
        clear(r);
        free(r);
        *run = NULL;
    }
    return status;
}

int mv_run_generations_done(const mv_run *run)
{
    return !run            ? 0
           : run->finished ? run->settings.generations
                           : run->training.evolution.generations_done;
}

int mv_run_generations_left(const mv_run *run)
{
    return run ? run->settings.generations - mv_run_generations_done(run) : 0;
}

/* After a failed write, the file and the run no longer agree. */
static mv_status note_write(mv_run *r, mv_status status)
{
    r->write_failed = status != MV_OK;
    return status;
}

static mv_status check_usable(const mv_run *r, mv_error *error)
{
    if (r->write_failed)
        return MV_REFUSE(error, "%s could not be written; close the run, and resume it", r->name);
    return MV_OK;
}

/* Whatever went wrong in play, the generations before it are sound. */
static mv_status keep_what_is_done(mv_run *r, mv_status status, mv_error *error)
{
    if (status == MV_STOPPED && counts_steps(r))
        mv_error_set(error, "stopped with %lld of %lld steps in %s; --resume goes on",
                     (long long)r->training.steps, (long long)r->settings.steps, r->name);
    else if (status == MV_STOPPED)
        mv_error_set(error, "stopped with %d of %d generations in %s; --resume goes on",
                     mv_run_generations_done(r), r->settings.generations, r->name);
    MV_TRY(note_write(r, mv_run_writer_commit(r->writer, error)));
    return status;
}

mv_status mv_run_step(mv_run *run, mv_error *error)
{
    MV_REQUIRE(run);
    MV_TRY(check_usable(run, error));
    if (mv_run_generations_left(run) == 0)
        return MV_REFUSE(error, "%s: all %d generations are done", __func__,
                         run->settings.generations);
    const mv_status status =
        should_stop(run) ? MV_STOPPED : mv_training_advance(&run->training, error);
    if (status != MV_OK)
        return keep_what_is_done(run, status, error);
    const mv_generation *latest = &run->training.evolution.latest;
    MV_TRY(note_write(run, mv_run_writer_append(run->writer, latest, error)));
    MV_TRY(note_write(run, make_room(run, error)));
    char note[48] = "";
    /* A generation's best fitness is mostly its seeds' luck. */
    const mv_training *t = &run->training;
    if (t->one_level || !isnan(t->champion.validation))
        snprintf(note, sizeof note, t->one_level ? "best %.0f" : "validation %.0f",
                 t->one_level ? t->champion_fitness : t->champion.validation);
    report_progress(run, note);
    return MV_OK;
}

mv_status mv_run_finish(mv_run *run, mv_error *error)
{
    MV_REQUIRE(run);
    MV_TRY(check_usable(run, error));
    if (run->finished)
        return MV_OK;
    while (mv_run_generations_left(run) > 0)
        MV_TRY(mv_run_step(run, error));
    MV_TRY(keep_what_is_done(run, MV_OK, error));
    const mv_status status = mv_training_conclude(&run->training, error);
    if (status != MV_OK)
        return keep_what_is_done(run, status, error);
    MV_TRY(note_write(run, mv_run_writer_finish(run->writer, &run->training.champion, error)));
    run->finished = true;
    return MV_OK;
}

mv_status mv_run_close(mv_run *run, mv_error *error)
{
    if (!run)
        return MV_OK;
    const mv_status status =
        run->writer && !run->write_failed ? mv_run_writer_commit(run->writer, error) : MV_OK;
    clear(run);
    free(run);
    return status;
}

mv_status mv_run_to_end(const mv_option_values *given, const mv_run_context *context,
                        mv_run_remark *remark, mv_error *error)
{
    mv_run r = {.context = *context};
    mv_status status = start(&r, given, error);
    *remark = r.lock.taken_by_another ? RUN_IS_LOCKED
              : r.finished            ? RUN_WAS_FINISHED
                                      : RUN_WORKED_ON;
    if (status == MV_OK)
        status = mv_run_finish(&r, error);
    if (status == MV_STOPPED && mv_run_generations_done(&r) <= r.done_before)
        *remark = RUN_STOOD_STILL;
    clear(&r);
    return status;
}
