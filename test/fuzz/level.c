#include "fuzz.h"
#include "level/print.h"
#include "level/read.h"
#include "play/suite.h"

static mv_episode_spec first_of(const mv_level_list *list)
{
    return mv_task_episode(&(mv_task){mv_suite_paper(), .levels = list}, 0, 0);
}

static void play_a_little(const mv_episode_spec *spec)
{
    mv_world *world = mv_world_alloc(spec->level.length);
    mv_world_start(world, spec);
    for (unsigned step = 0; step < 200 && world->state.phase == MV_RUNNING; step++)
        mv_world_step(world, MV_KEY_RIGHT | (step % 9 ? MV_KEY_JUMP | MV_KEY_SPEED : 0));
    free(world);
}

/* What is accepted can be played, and printed as tiles that read back as the same. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    mv_level_list *list = mv_level_list_new(NULL);
    unsigned stand_ins = 0;
    mv_error error;
    if (mv_level_read((const char *)data, size, "input", false, list, MV_TRAINING, &stand_ins,
                      &error) == MV_OK) {
        require(mv_level_list_seal(list));
        const mv_episode_spec spec = first_of(list);
        play_a_little(&spec);
        char *written = NULL;
        FILE *file = open_memstream(&written, &size);
        require(mv_level_print(&spec, MV_AS_TILES, file, &error) == MV_OK);
        fflush(file);
        require(mv_level_read(written, size, "output", false, list, MV_TRAINING, &stand_ins,
                              &error) == MV_OK);
        const mv_level first = mv_level_list_at(list, 0), again = mv_level_list_at(list, 1);
        require(mv_level_hash(&first) == mv_level_hash(&again));
        require(mv_level_print(&spec, MV_AS_TEXT, file, &error) == MV_OK);
        fclose(file);
        free(written);
    }
    mv_level_list_release(list);
    return 0;
}
