#include "genome/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/text.h"
#include "genome/registry.h"
#include "genome/rule_text.h"
#include "genome/table.h"

/* "hand-" and a vocabulary's name, or an encoding with no genes, such as "astar". */
static const mv_encoding *built_in_encoding(const char *name)
{
    static const char prefix[] = "hand-";
    const bool hand_coded = strncasecmp(name, prefix, strlen(prefix)) == 0;
    const mv_encoding *encoding = mv_encoding_named(hand_coded ? name + strlen(prefix) : name);
    return encoding && (hand_coded ? encoding->vocabulary != NULL : encoding->columns == 0)
               ? encoding
               : NULL;
}

bool mv_agent_is_built_in(const char *name)
{
    return name && built_in_encoding(name);
}

static mv_status read_built_in(const char *name, mv_genome *genome, mv_error *error)
{
    *genome = (mv_genome){.encoding = built_in_encoding(name)};
    if (!genome->encoding->vocabulary)
        return MV_OK;
    char *text = strdup(genome->encoding->vocabulary->hand_coded);
    const mv_status status = text ? mv_rules_read(text, name, genome, error) : MV_NO_MEMORY(error);
    free(text);
    return status;
}

static mv_status read_file(const char *path, mv_genome *genome, mv_error *error)
{
    char *text;
    MV_TRY(mv_text_load(path, &text, error));
    const mv_status status = mv_text_ends_with(path, ".table")
                                 ? mv_table_read(text, path, genome, error)
                                 : mv_rules_read(text, path, genome, error);
    free(text);
    return status;
}

mv_status mv_genome_read(const char *name, mv_genome *genome, mv_error *error)
{
    if (mv_agent_is_built_in(name))
        return read_built_in(name, genome, error);
    if (access(name, F_OK) != 0 && !strpbrk(name, "./"))
        return MV_REFUSE(error, "%s: no such file or built-in agent; 'marevo --help' lists those",
                         name);
    return read_file(name, genome, error);
}

mv_status mv_genome_write(const mv_genome *genome, FILE *file, mv_error *error)
{
    MV_REQUIRE(genome);
    MV_REQUIRE(file);
    if (genome->rows == 0)
        return MV_REFUSE(error, "%s has no rules", genome->encoding->name);
    (genome->encoding->vocabulary ? mv_rules_write : mv_table_write)(genome, file);
    return ferror(file) ? MV_FAIL(error, "cannot write the rules") : MV_OK;
}
