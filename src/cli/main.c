#include <errno.h>
#include <stdlib.h>

#include "base/text.h"
#include "cli/help.h"
#include "cli/provenance.h"
#include "cli/stop.h"

enum { EXIT_BAD_INPUT = 2, EXIT_RESUMABLE = 75 };

static int exit_status_of(mv_status status, const mv_error *error)
{
    static const int codes[] = {[MV_OK] = EXIT_SUCCESS,
                                [MV_FAILED] = EXIT_FAILURE,
                                [MV_BAD_INPUT] = EXIT_BAD_INPUT,
                                [MV_STOPPED] = EXIT_RESUMABLE};
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "marevo: cannot write the output: %s\n", strerror(errno));
        return EXIT_FAILURE;
    }
    if (status != MV_OK)
        fprintf(stderr, "marevo: %s\n", error->message);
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

static int parse_and_run(const command *c, int argc, char **argv, mv_cluster *cluster)
{
    arguments a;
    mv_error error;
    mv_status status = arguments_parse(c->bit, argc, argv, &a, &error);
    if (status == MV_OK && a.operand_count > c->most_operands)
        status = MV_REFUSE(&error, "unexpected '%s'; usage: marevo %s %s",
                           a.operands[c->most_operands], c->name, c->usage);
    else if (status == MV_OK && a.operand_count < c->least_operands)
        status = MV_REFUSE(&error, "usage: marevo %s %s", c->name, c->usage);
    if (status == MV_OK)
        status = c->run(&a, cluster, &error);
    arguments_free(&a);
    return exit_status_of(status, &error);
}

/* Only the leader reads options and files, so a fault is reported once. */
static int run_on_cluster(const command *c, int argc, char **argv)
{
    mv_cluster *cluster;
    mv_error error;
    const mv_status status = mv_cluster_open(stop_requested, &cluster, &error);
    if (status != MV_OK)
        return exit_status_of(status, &error);
    int exit_status = EXIT_SUCCESS;
    if (mv_cluster_is_leader(cluster)) {
        exit_status = parse_and_run(c, argc, argv, cluster);
        if (c->work)
            mv_crew_disband(cluster);
    } else {
        if (c->work)
            mv_crew_serve(cluster, c->work);
        mv_cluster_follow(cluster);
    }
    mv_cluster_close(cluster);
    return exit_status;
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
        printf("marevo %s (%s)\n", marevo_version, marevo_commit);
        return exit_status_of(MV_OK, &error);
    }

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
    if (c->resumable)
        stop_listen();
    return c->spreads ? run_on_cluster(c, argc, argv) : parse_and_run(c, argc, argv, NULL);
}
