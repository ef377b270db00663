#include "cli/help.h"

#include <string.h>

#include "cli/option_text.h"
#include "genome/text.h"

enum { HELP_COLUMN = 30 };

void help_print_overview(FILE *file)
{
    fputs("marevo evolves readable rule sets that play the Mario AI benchmark.\n\n"
          "Usage: marevo COMMAND [OPTIONS]\n\n",
          file);
    for (const command *const *c = commands; *c; c++)
        fprintf(file, "  %-9s %s\n", (*c)->name, (*c)->summary);
    fputs("\n" AGENT_TEXT "\n ", file);
    for (const char *const *agent = mv_built_in_agents; *agent; agent++)
        fprintf(file, " %s", *agent);
    fputs("\n'marevo COMMAND --help' lists a command's options.\n"
          "'srun marevo --check-launch' tests that MPI sees all of SLURM's tasks.\n"
          "Exit status: 0 done, 1 failed, 2 bad usage or input, 75 stopped and resumable.\n",
          file);
}

static void print_option(mv_option_id id, const command *c, FILE *file)
{
    int width = fprintf(file, "  ");
    width += option_print_synopsis(id, file);
    if (width >= HELP_COLUMN) {
        fputc('\n', file);
        width = 0;
    }
    fprintf(file, "%*s%s", HELP_COLUMN - width, "", mv_options[id].help);
    if (option_has_default(id)) {
        fputs(" (", file);
        option_print_default(id, c, file);
        fputc(')', file);
    }
    fputc('\n', file);
}

static void print_implied_defaults(unsigned bit, FILE *file)
{
    const mv_implied_default *previous = NULL;
    for (const mv_implied_default *row = mv_implied_defaults; row->when != NO_OPTION; row++) {
        if (row->before || !(mv_options[row->when].commands & mv_options[row->then].commands & bit))
            continue;
        if (!previous || previous->when != row->when || strcmp(previous->is, row->is) != 0)
            fprintf(file, "\nWith --%s %s, these defaults differ:\n", mv_options[row->when].name,
                    row->is);
        fprintf(file, "  --%s %s\n", mv_options[row->then].name, row->defaults_to);
        previous = row;
    }
}

void help_print_command(const command *c, FILE *file)
{
    fprintf(file, "marevo %s: %s\n\nUsage: marevo %s %s\n", c->name, c->summary, c->name, c->usage);
    const char *section = NULL;
    for (int id = 0; id < OPTION_COUNT; id++) {
        if (mv_options[id].section)
            section = mv_options[id].section;
        if (!(mv_options[id].commands & mv_command_bit(c->name)))
            continue;
        if (section)
            fprintf(file, "\n%s:\n", section);
        section = NULL;
        print_option(id, c, file);
    }
    print_implied_defaults(mv_command_bit(c->name), file);
}
