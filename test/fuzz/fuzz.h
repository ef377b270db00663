#ifndef TEST_FUZZ_H
#define TEST_FUZZ_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "genome/encoding.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool condition)
{
    if (!condition)
        abort();
}

/* Whatever a reader accepts is a valid genome, which is written and read back unchanged. */
static inline int fuzz_reader(mv_status (*read)(char *, const char *, mv_genome *, mv_error *),
                              const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size), *written = NULL;
    mv_genome genome, again;
    mv_error error;
    if (read(text, "input", &genome, &error) == MV_OK) {
        require(mv_genome_check(&genome, NULL) == MV_OK);
        FILE *file = open_memstream(&written, &size);
        mv_genome_write(&genome, file, NULL);
        fclose(file);
        require(
            read(written, "output", &again, &error) == MV_OK &&
            strcmp(again.encoding->name, genome.encoding->name) == 0 && again.rows == genome.rows &&
            memcmp(again.genes, genome.genes, mv_genome_size(genome.encoding, genome.rows)) == 0);
        mv_genome_clear(&genome);
        mv_genome_clear(&again);
    }
    free(written);
    free(text);
    return 0;
}

#endif
