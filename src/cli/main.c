#include <errno.h>
#include <signal.h>
#include <stdlib.h>

#include "base/text.h"
#include "base/version.h"
#include "cli/help.h"
#include "cli/job.h"
#include "cli/launch.h"
#include "cli/progress.h"
#include "cli/stop.h"
#include "store/run_file.h"

static int exit_status_of(mv_status status, const mv_error *error)
{
    static const int codes[] = {[MV_OK] = EXIT_SUCCESS,
                                [MV_FAILED] = EXIT_FAILURE,
                                [MV_BAD_INPUT] = EXIT_BAD_INPUT,
                                [MV_STOPPED] = EXIT_RESUMABLE};
    progress_end();
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "marevo: cannot write the output: %s\n", strerror(errno));
        return EXIT_FAILURE;
    }
    if (status != MV_OK)
        print_failure(error->message);
    return codes[status];
}

static mv_status find_command(const char *name, const command **found, mv_error *error)
{
    mv_suggestion suggestion = {.typed = name};
    for (const command *const *c = commands; *c; c++) {
        *found = *c;
        if (mv_text_same((*c)->name, name))
            return MV_OK;
        mv_suggestion_offer(&suggestion, (*c)->name);
    }
    if (suggestion.best)
        return MV_REFUSE(error, "unknown command '%s'; did you mean '%s'?", name, suggestion.best);
    return MV_REFUSE(error, "unknown command '%s'; 'marevo --help' lists them", name);
}

static mv_status parse(const command *c, int argc, char **argv, invocation *call, mv_error *error)
{
    MV_TRY(mv_config_new(c->name, &call->config, error));
    mv_config_on_warning(call->config, print_warning, NULL);
    int words = argc - 1;
    MV_TRY(mv_config_parse(call->config, &words, argv + 1, error));
    call->operand_count = words - 1;
    call->operands = (const char *const *)argv + 2;
    if (call->operand_count > c->most_operands && c->most_operands > 1)
        return MV_REFUSE(error, "%d agents are more than the limit of %d", call->operand_count,
                         c->most_operands);
    if (call->operand_count > c->most_operands)
        return MV_REFUSE(error, "unexpected '%s'; usage: marevo %s %s",
                         call->operands[c->most_operands], c->name, c->usage);
    if (call->operand_count < c->least_operands)
        return MV_REFUSE(error, "usage: marevo %s %s", c->name, c->usage);
    progress_set_style(option_text(call->config, "progress"));
    mv_config_on_progress(call->config, progress_show, NULL);

    stop_after(strtod(option_text(call->config, "max-time"), NULL));
    return MV_OK;
}

/* A shell pattern after --levels leaves all files but the first as operands. */
static void hint_at_pattern(const invocation *call, mv_status status, mv_error *error)
{
    if (status == MV_BAD_INPUT && call->operand_count > 0 &&
        mv_text_ends_with(call->operands[call->operand_count - 1], ".txt") &&
        mv_text_ends_with(option_text(call->config, "levels"), ".txt")) {
        const mv_error cause = *error;
        mv_error_set(
            error,
            "%s. If --levels is to have several files, give it their folder, or a comma list",
            cause.message);
    }
}

static int run_alone(const command *c, int argc, char **argv)
{
    invocation call = {0};
    mv_error error;
    mv_status status = parse(c, argc, argv, &call, &error);
    if (status == MV_OK)
        status = c->run(&call, &error);
    hint_at_pattern(&call, status, &error);
    mv_config_free(call.config);
    return exit_status_of(status, &error);
}

/* Only rank 0 reads the options, and only it reports, so a fault is reported once. */
static int run_on_cluster(const command *c, int argc, char **argv)
{
    mv_error error;
    int rank;
    mv_status status = launch_begin(&rank, &error);
    if (status != MV_OK)
        return exit_status_of(status, &error);
    invocation call = {0};
    if (rank == 0)
        status = parse(c, argc, argv, &call, &error);

    const int threads =
        status == MV_OK ? (int)strtol(option_text(call.config, "threads"), NULL, 10) : 1;
    const mv_status joined = launch_evaluator(threads, &call.evaluator, &error);
    mv_evaluator_on_stop(call.evaluator, stop_requested, NULL);
    mv_evaluator_on_warning(call.evaluator, print_warning, NULL);
    if (rank == 0 && status == MV_OK)
        status = joined == MV_OK ? c->run(&call, &error) : joined;
    hint_at_pattern(&call, status, &error);
    const int exit_status = exit_status_of(status, &error);
    if (rank == 0)
        job_report(exit_status);

    launch_end(call.evaluator, exit_status);
    mv_config_free(call.config);
    return exit_status;
}

static int check_launch(void)
{
    mv_error error;
    const mv_status status = launch_begin(&(int){0}, &error);
    if (status == MV_OK)
        launch_end(NULL, EXIT_SUCCESS);
    return exit_status_of(status, &error);
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

int main(int argc, char **argv)
{
    mv_error error;
    if (argc < 2) {
        help_print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    const bool help_first = asks_for_help(argv[1]) || strcmp(argv[1], "help") == 0;
    if (help_first && argc == 2) {
        help_print_overview(stdout);
        return exit_status_of(MV_OK, &error);
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("marevo %s (%s)\n", mv_build_version, mv_build_commit);
        return exit_status_of(MV_OK, &error);
    }
    if (strcmp(argv[1], "--check-launch") == 0)
        return check_launch();

    const command *c = NULL;
    const mv_status status = find_command(argv[help_first ? 2 : 1], &c, &error);
    if (status != MV_OK)
        return exit_status_of(status, &error);
    for (int i = 1; i < argc; i++) {
        if (help_first || asks_for_help(argv[i])) {
            help_print_command(c, stdout);
            return exit_status_of(MV_OK, &error);
        }
    }
    /* It would overrule the library, which turns HDF5's locks off so that notebooks can read. */
    unsetenv("HDF5_USE_FILE_LOCKING");
    mv_store_skip_cleanup_at_exit();
    signal(SIGXFSZ, SIG_IGN); /* a limit on a file's size then shows as an error from write() */
    if (c->resumable)
        stop_listen();
    return c->spreads ? run_on_cluster(c, argc, argv) : run_alone(c, argc, argv);
}
