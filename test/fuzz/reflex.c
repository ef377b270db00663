#include "fuzz.h"
#include "genome/reflex/text.h"

static mv_status read_rules(char *text, const char *name, mv_genome *genome, mv_error *error)
{
    return mv_reflex_read(text, name, NULL, genome, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_reader(read_rules, data, size);
}
