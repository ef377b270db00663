#include "config/arguments.h"
#include "config/values.h"
#include "fuzz.h"

/* What is accepted is printed in a form that reads back as the same. */
static void require_round_trip(mv_option_id id, const mv_settings *s)
{
    mv_settings again = mv_settings_default();
    mv_error error;
    char *text = mv_value_text(id, s);
    require(mv_value_parse(id, text, &again, &error) == MV_OK);
    char *text_again = mv_value_text(id, &again);
    require(strcmp(text, text_again) == 0);
    free(text_again);
    free(text);
    mv_settings_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    mv_arguments a = {FOR_EVOLVE};
    mv_error error;
    if (mv_arguments_read_text(&a, text, "input", &error) == MV_OK) {
        /* Anything but a list of seeds would name a file. */
        const char **seeds = &a.values.of[OPT_LEVEL_SEEDS].text;
        if (*seeds && (*seeds)[strspn(*seeds, "0123456789+-.,; \t")])
            *seeds = NULL;
        a.values.skip_vocabulary = true; /* nor may a plug-in be loaded */
        mv_settings s;
        if (mv_settings_resolve_experiment(&a.values, &s, &error) == MV_OK)
            for (int id = 0; id < OPTION_COUNT; id++)
                if (s.is_set[id])
                    require_round_trip(id, &s);
        mv_settings_free(&s);
    }
    mv_arguments_free(&a);
    free(text);
    return 0;
}
