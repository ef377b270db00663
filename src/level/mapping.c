#include "level/mapping.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "level/legend.h"

static const char separators[] = ", \t\r\n";

static bool is_visible(char character)
{
    return character > ' ' && character <= '~';
}

static mv_status add_pair(mv_mapping *mapping, const char *pair, int length, mv_error *error)
{
    const int digits = (int)strspn(pair, "0123456789"), from = mv_max(digits, 1);
    if (length != from + 2 || pair[from] != '=' || !is_visible(*pair))
        return MV_REFUSE(error,
                         "'%.*s' is not a pair such as 0=X or p=[: a tile number or a character, "
                         "and the character that it stands for",
                         mv_min(length, 20), pair);
    const char to = pair[from + 1];
    if (!mv_legend[(uint8_t)to].is_known)
        return MV_REFUSE(error, "'%.*s': the Mario AI Framework has no such character",
                         mv_min(length, 20), pair);
    const long number = digits ? strtol(pair, NULL, 10) : 0;
    if (number >= MV_TILE_NUMBERS)
        return MV_REFUSE(error, "a tile number is more than the limit of %d", MV_TILE_NUMBERS - 1);
    char *entry = digits ? &mapping->of_number[number] : &mapping->of_character[(uint8_t)*pair];
    if (*entry && *entry != to)
        return MV_REFUSE(error, "%.*s is given two meanings", mv_min(from, 20), pair);
    *entry = to;
    if (digits == 1)
        mapping->of_character[(uint8_t)*pair] = to;
    mapping->is_given = true;
    return MV_OK;
}

mv_status mv_mapping_parse(const char *text, const char *name, mv_mapping *mapping, mv_error *error)
{
    *mapping = (mv_mapping){0};
    for (int line = 1; *text;) {
        if (strchr(separators, *text) && !(text[0] == ',' && text[1] == '=' && text[2] != '=')) {
            line += *text++ == '\n';
            continue;
        }
        const int length = 1 + (int)strcspn(text + 1, separators);
        if (add_pair(mapping, text, length, error) != MV_OK) {
            if (name)
                mv_error_prefix(error, "%s:%d", name, line);
            return MV_BAD_INPUT;
        }
        text += length;
    }
    return mapping->is_given ? MV_OK : MV_REFUSE(error, "it holds no pair such as 0=X");
}

mv_status mv_mapping_load(const char *value, mv_mapping *mapping, mv_error *error)
{
    *mapping = (mv_mapping){0};
    if (!value)
        return MV_OK;
    const bool is_path = *value && (!strchr(value, '=') || access(value, F_OK) == 0);
    char *text = NULL;
    mv_status status = is_path ? mv_text_load(value, &text, error) : MV_OK;
    if (status == MV_OK)
        status = mv_mapping_parse(is_path ? mv_lines_of(text).rest : value, is_path ? value : NULL,
                                  mapping, error);
    if (status != MV_OK)
        mv_error_prefix(error, "--legend");
    free(text);
    return status;
}
