#include "serve/dialogue.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static mv_dialogue dialogue;
    mv_error error;
    mv_dialogue_init(&dialogue, MV_EDITION_2009);
    for (size_t heard = 1; heard > 0 && dialogue.stage != MV_PARTED; data += heard, size -= heard) {
        const size_t room = mv_dialogue_room(&dialogue);
        heard = size < room ? size : room;
        mv_dialogue_hear(&dialogue, data, heard);
        while (mv_dialogue_can_advance(&dialogue))
            mv_dialogue_advance(&dialogue, &error);
    }
    mv_dialogue_free(&dialogue);
    return 0;
}
