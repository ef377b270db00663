#include "serve/reset.h"

#include "base/text.h"
#include "base/util.h"

/* They are about the Java program's windows, pace and reports, and change no game. */
static const char *const ignored[] = {
    "-vis", "-maxFPS", "-fps", "-vaot", "-vlx", "-vly",  "-gv",     "-gvc",
    "-tc",  "-echo",   "-ewf", "-m",    "-ag",  "-port", "-server", "-ssiw",
};

/* Any other value would change the game or the messages. */
static const struct {
    const char *name, *only_value;
} fixed[] = {
    {"-fastTCP", "off"}, {"-i", "off"}, {"-pr", "off"}, {"-t", "on"},
    {"-zm", "1"},        {"-ze", "0"},  {"-an", "1"},
};

mv_episode_spec mv_reset_defaults(void)
{
    /* The recorded Java server, told no length, played a level that 256 gives and 320 does not. */
    return (mv_episode_spec){
        .level = {.edition = MV_EDITION_2009, .type = MV_OVERGROUND, .length = 256},
        .time_limit = 200,
        .mode = MV_FIRE,
        .creatures = true,
    };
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

static mv_status read_pair(const char *name, const char *value, mv_episode_spec *spec,
                           mv_error *error)
{
    if (mv_text_same(name, "-pw")) {
        spec->creatures = mv_text_same(value, "off");
        return spec->creatures || mv_text_same(value, "on")
                   ? MV_OK
                   : MV_REFUSE(error, "-pw is on or off, not '%.40s'", value);
    }

    int type = (int)spec->level.type, mode = (int)spec->mode;
    const struct {
        const char *name;
        int *target;
        int least, most;
    } numbers[] = {
        {"-ld", &spec->level.difficulty, 0, MV_MAX_DIFFICULTY},
        {"-lt", &type, MV_OVERGROUND, MV_CASTLE},
        {"-ls", &spec->level.seed, INT32_MIN, INT32_MAX},
        {"-ll", &spec->level.length, MV_MIN_LENGTH, MV_MAX_LENGTH},
        {"-tl", &spec->time_limit, 1, MV_MAX_TIME_LIMIT},
        {"-mm", &mode, MV_SMALL, MV_FIRE},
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
        spec->level.type = (mv_level_type)type;
        spec->mode = (mv_mode)mode;
        return MV_OK;
    }
    return read_fixed_or_ignored(name, value, error);
}

mv_status mv_reset_read(char *options, mv_episode_spec *spec, mv_error *error)
{
    for (const char *name; (name = mv_text_word(&options, " \t"));) {
        const char *value = mv_text_word(&options, " \t");
        if (!value)
            return MV_REFUSE(error, "the option %.40s has no value", name);
        MV_TRY(read_pair(name, value, spec, error));
    }
    return MV_OK;
}
