#include "cli/arguments.h"
#include "cli/values.h"
#include "fuzz.h"

/* What is accepted is printed in a form that reads back as the same. */
static void require_round_trip(option_id id, const settings *s)
{
    settings again = settings_default();
    mv_error error;
    char *text = value_text(id, s);
    require(value_parse(id, text, &again, &error) == MV_OK);
    char *text_again = value_text(id, &again);
    require(strcmp(text, text_again) == 0);
    free(text_again);
    free(text);
    settings_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    arguments a = {0};
    mv_error error;
    if (arguments_read_config(FOR_EVOLVE, text, "input", &a, &error) == MV_OK) {
        /* Anything but a list of seeds would name a file. */
        const char **seeds = &a.values.of[OPT_LEVEL_SEEDS].text;
        if (*seeds && (*seeds)[strspn(*seeds, "0123456789+-.,; \t")])
            *seeds = NULL;
        settings s;
        if (settings_resolve_experiment(&a.values, &s, &error) == MV_OK)
            for (int id = 0; id < OPTION_COUNT; id++)
                if (s.is_set[id])
                    require_round_trip(id, &s);
        settings_free(&s);
    }
    arguments_free(&a);
    free(text);
    return 0;
}
