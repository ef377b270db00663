#include "fuzz.h"
#include "genome/rule_text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_reader(mv_rules_read, data, size);
}
