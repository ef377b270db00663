#include "replay/script.h"

#include <ctype.h>
#include <string.h>

static const char key_digits[] = "0123456789abcdefghijklmnopqrstuv";

static const mv_encoding_operations nothing = {0};
static const mv_encoding script_encoding = {.name = "keys", .operations = &nothing};
const mv_genome mv_script_genome = {&script_encoding};

static const char *digit_of(char character)
{
    return strchr(key_digits, tolower((unsigned char)character));
}

mv_status mv_script_check(const char *digits, mv_error *error)
{
    for (const char *digit = digits; *digit; digit++)
        if (!digit_of(*digit))
            return MV_REFUSE(error, "--keys: character %d is not 0 to 9 or a to v",
                             (int)(digit - digits) + 1);
    return MV_OK;
}

static mv_keys follow_script(void *self, void *memory, const mv_observation *seen)
{
    (void)seen;
    const char *digits = self;
    size_t *used = memory;
    return digits[*used] ? (mv_keys)(digit_of(digits[(*used)++]) - key_digits) : 0;
}

mv_agent mv_script_agent(const char *digits)
{
    return (mv_agent){
        .decide = follow_script, .self = (void *)digits, .memory_size = sizeof(size_t)};
}
