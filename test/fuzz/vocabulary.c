#include "fuzz.h"
#include "genome/reflex/load.h"

/* What is accepted has a text that reads back as itself. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    const mv_encoding *first, *second;
    mv_error error;
    if (mv_vocabulary_load(&(mv_vocabulary_request){.stored = text}, &first, &error) == MV_OK) {
        require(mv_vocabulary_load(&(mv_vocabulary_request){.stored = mv_vocabulary_text(first)},
                                   &second, &error) == MV_OK);
        require(strcmp(mv_vocabulary_text(first), mv_vocabulary_text(second)) == 0);
        mv_encoding_release(first);
        mv_encoding_release(second);
    }
    free(text);
    return 0;
}
