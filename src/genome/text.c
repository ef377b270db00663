#include "genome/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory_file.h"
#include "base/text.h"
#include "genome/extension.h"
#include "genome/reflex/text.h"
#include "genome/registry.h"
#include "genome/rule_text.h"
#include "genome/table.h"
#include "genome/vocabulary.h"

const char *const mv_built_in_agents[] = {"forward-jump", "hand-v1",     "hand-v2", "hand-v3",
                                          "hand-reflex",  "hand-hybrid", "astar",   NULL};

/* Blind: it runs right, and jumps whenever it can. */
static const char forward_jump[] =
    "size jump ground carry ul ur ll lr obstacle pit_ahead pit_below | action\n"
    "  -    0     1     -    -  -  -  -     -        -         -     | right speed\n"
    "  -    -     -     -    -  -  -  -     -        -         -     | right jump speed\n";

bool mv_agent_is_built_in(const char *name)
{
    for (const char *const *agent = mv_built_in_agents; name && *agent; agent++)
        if (mv_text_same(*agent, name))
            return true;
    return false;
}

mv_status mv_genome_parse(const char *text, const char *name, const char *plugins,
                          mv_genome *genome, mv_error *error)
{
    char *copy = strdup(text);
    if (!copy)
        return MV_NO_MEMORY(error);
    if (mv_policy_is_text(copy)) {
        const mv_status status = mv_policy_read(copy, name, plugins, genome, error);
        free(copy);
        return status;
    }
    const bool is_table = mv_text_ends_with(name, ".table") || mv_table_is_csv(copy);
    mv_status status = is_table ? mv_table_read(copy, name, genome, error)
                                : mv_rules_read(copy, name, genome, error);
    /* In this order, since the title above a table of rules may begin with "If". */
    if (status == MV_BAD_INPUT && !is_table && mv_reflex_is_text(text))
        status = mv_reflex_read(memcpy(copy, text, strlen(text) + 1), name, plugins, genome, error);
    free(copy);
    return status;
}

static mv_status read_built_in(const char *name, mv_genome *genome, mv_error *error)
{
    *genome = (mv_genome){.encoding = mv_encoding_named(name)};
    if (genome->encoding)
        return MV_OK;
    const char *text = mv_text_same(name, "forward-jump")  ? forward_jump
                       : mv_text_same(name, "hand-reflex") ? mv_hand_reflex
                       : mv_text_same(name, "hand-hybrid")
                           ? mv_hand_hybrid
                           : mv_encoding_named(name + strlen("hand-"))->vocabulary->hand_coded;
    return mv_genome_parse(text, name, NULL, genome, error);
}

mv_status mv_genome_read(const char *name, const char *plugins, mv_genome *genome, mv_error *error)
{
    *genome = (mv_genome){0};
    if (mv_agent_is_built_in(name))
        return read_built_in(name, genome, error);
    MV_TRY(mv_plugin_agent_find(plugins, name, &genome->encoding, error));
    if (genome->encoding)
        return MV_OK;
    if (access(name, F_OK) != 0 && !strpbrk(name, "./"))
        return MV_REFUSE(error, "%s: no such file or built-in agent; 'marevo --help' lists those",
                         name);
    char *text;
    MV_TRY(mv_text_load(name, &text, error));
    const mv_status status = mv_genome_parse(text, name, plugins, genome, error);
    free(text);
    return status;
}

mv_status mv_genome_write(const mv_genome *genome, FILE *file, mv_error *error)
{
    MV_REQUIRE(genome);
    MV_REQUIRE(file);
    const mv_encoding *encoding = genome->encoding;
    if (genome->rows == 0)
        return MV_REFUSE(error, "%s has no rules", encoding->name);
    encoding->operations->write(genome, file);
    return ferror(file) ? MV_FAIL(error, "cannot write the rules") : MV_OK;
}

mv_status mv_genome_text(const mv_genome *genome, char **text, mv_error *error)
{
    memory_file m;
    MV_TRY(open_file(&m, text, error));
    return close_file(&m, mv_genome_write(genome, m.file, error), text, error);
}

void mv_text_free(char *text)
{
    free(text);
}
