#include "serve/reset.h"

#include "base/text.h"
#include "base/util.h"

/* They are about the Java program's windows, pace and reports, and change no game. */
static const char *const ignored[] = {
    "-vis",  "-maxFPS", "-fps", "-vaot", "-vlx",  "-vly",    "-gv",   "-gvc", "-tc",
    "-echo", "-ewf",    "-m",   "-ag",   "-port", "-server", "-ssiw", "-not",
};

/* Any other value would change the game or the messages. */
static const struct {
    const char *name, *only_value;
} fixed[] = {
    {"-fastTCP", "off"}, {"-i", "off"}, {"-pr", "off"}, {"-t", "on"},
    {"-zm", "1"},        {"-ze", "0"},  {"-an", "1"},
};

mv_reset mv_reset_defaults(mv_edition edition)
{
    /* The length is that of the Java server as the article starts it. */
    return (mv_reset){{.edition = edition,
                       .difficulty_count = 1,
                       .type_count = 1,
                       .length = 200,
                       .time_limit = 200,
                       .mode = MV_FIRE,
                       .creatures = true}};
}

static mv_status read_fixed_or_ignored(const char *name, const char *value, mv_error *error)
{
    for (int i = 0; i < MV_COUNT(ignored); i++)
        if (mv_text_same(name, ignored[i]))
            return MV_OK;
    for (int i = 0; i < MV_COUNT(fixed); i++)
        if (mv_text_same(name, fixed[i].name))
            return mv_text_same(value, fixed[i].only_value)
                       ? MV_OK
                       : MV_REFUSE(error, "%s %.40s is not supported; only %s %s is", name, value,
                                   name, fixed[i].only_value);
    return MV_REFUSE(error, "the option %.40s is not supported", name);
}

static mv_status read_pair(const char *name, const char *value, mv_reset *reset, mv_error *error)
{
    mv_suite *suite = &reset->suite;
    value = mv_text_same(value, "true") ? "on" : mv_text_same(value, "false") ? "off" : value;
    if (mv_text_same(name, "-pw")) {
        suite->creatures = mv_text_same(value, "off");
        return suite->creatures || mv_text_same(value, "on")
                   ? MV_OK
                   : MV_REFUSE(error, "-pw is on or off, not '%.40s'", value);
    }

    const struct {
        const char *name;
        int *target;
        int least, most;
    } numbers[] = {
        {"-ld", &suite->difficulties[0], 0, MV_MAX_DIFFICULTY},
        {"-lt", &suite->types[0], MV_OVERGROUND, MV_CASTLE},
        {"-ls", &reset->level_seed, INT32_MIN, INT32_MAX},
        {"-ll", &suite->length, MV_MIN_LENGTH, MV_MAX_LENGTH},
        {"-tl", &suite->time_limit, 1, MV_MAX_TIME_LIMIT},
        {"-mm", &suite->mode, MV_SMALL, MV_FIRE},
    };
    for (int i = 0; i < MV_COUNT(numbers); i++) {
        if (!mv_text_same(name, numbers[i].name))
            continue;
        int64_t number;
        if (!mv_text_integer(value, &number) || number < numbers[i].least ||
            number > numbers[i].most)
            return MV_REFUSE(error, "%s is a whole number from %d to %d, not '%.40s'", name,
                             numbers[i].least, numbers[i].most, value);
        *numbers[i].target = (int)number;

        return MV_OK;
    }
    return read_fixed_or_ignored(name, value, error);
}

mv_status mv_reset_read(char *options, mv_reset *reset, mv_error *error)
{
    for (const char *name; (name = mv_text_word(&options, " \t"));) {
        const char *value = mv_text_word(&options, " \t");
        if (!value)
            return MV_REFUSE(error, "the option %.40s has no value", name);
        MV_TRY(read_pair(name, value, reset, error));
    }
    return MV_OK;
}
