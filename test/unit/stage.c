#include "stage.h"

#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "genome/rule_set.h"
#include "genome/text.h"

enum { LENGTH = 120, EXIT_COLUMN = 60 };

static void place(mv_world *world, int x, int row, char glyph)
{
    static const char creatures[] = "  gGrRkK sS P"; /* by mv_kind */
    static const uint8_t tiles[128] = {
        ['#'] = MV_TILE_ROCK,        ['='] = MV_TILE_HILL_TOP,
        ['B'] = MV_TILE_BRICK,       ['!'] = MV_TILE_QUESTION_POWERUP,
        ['['] = MV_TILE_PIPE_LEFT,   [']'] = MV_TILE_PIPE_RIGHT,
        ['P'] = MV_TILE_PIPE_LEFT,   ['C'] = MV_TILE_MUZZLE,
        ['|'] = MV_TILE_CANNON_POST,
    };
    world->columns[x].tiles[row] = tiles[(int)glyph];
    if (glyph != ' ' && strchr(creatures, glyph))
        mv_column_set_spawn(&world->columns[x], row, (int)(strchr(creatures, glyph) - creatures));
    if (glyph == 'M')
        world->state.mario.body =
            (mv_body){(float)(x * MV_CELL + 8), (float)(row * MV_CELL + 15), 0, 0};
}

static void draw(mv_world *world, const char *picture)
{
    memset(world->columns, 0, LENGTH * sizeof(mv_column));
    int row = MV_ROWS;
    for (const char *c = picture; *c; c++)
        row -= *c == '\n';
    for (const char *line = picture; *line; line = strchr(line, '\n') + 1, row++) {
        const int width = (int)strcspn(line, "\n");
        for (int x = 0; x < LENGTH; x++)
            place(world, x, row, line[mv_min(x, width - 1)]);
    }
    for (int x = 0; x < LENGTH; x++)
        mv_column_index(&world->columns[x], MV_EDITION_2010);
    world->state.exit_x = EXIT_COLUMN;
    world->state.exit_y = MV_ROWS;
}

static void make_agent(stage *s, const char *name, const char *action)
{
    mv_error error;
    mv_genome genome;
    assert_int_equal(mv_genome_read(name, NULL, &genome, &error), MV_OK);
    if (action) {
        const mv_vocabulary *vocabulary = genome.encoding->vocabulary;
        mv_gene chosen = 0;
        while (strcmp(vocabulary->actions[chosen].name, action) != 0)
            assert_true(++chosen < vocabulary->action_count);
        memset(genome.genes, MV_DONT_CARE, (size_t)vocabulary->condition_count);
        genome.genes[vocabulary->condition_count] = chosen;
        genome.rows = 1;
    }
    assert_int_equal(mv_agent_borrow(&genome, &s->agent, &error), MV_OK);
    s->encoding = mv_encoding_hold(genome.encoding);
    mv_genome_clear(&genome);
}

void stage_open(stage *s, const char *picture, mv_mode mode, const char *agent, const char *action)
{
    *s = (stage){0};
    make_agent(s, agent, action);
    mv_world *world = mv_world_alloc(LENGTH);
    assert_non_null(world);
    mv_world_start(
        world, &(mv_episode_spec){{MV_EDITION_2010, MV_OVERGROUND, 0, LENGTH, 0}, 40, mode, true});
    draw(world, picture);
    mv_error error;
    assert_int_equal(mv_episode_begin(&s->episode, world, &s->agent, &error), MV_OK);
    free(world);
}

void stage_close(stage *s)
{
    mv_episode_free(&s->episode);
    free(s->agent.self);
    mv_encoding_release(s->encoding);
}

bool stage_play(stage *s, int steps, bool (*done)(const mv_state *state))
{
    for (int i = 0; i < steps && mv_episode_is_running(&s->episode); i++) {
        mv_episode_step(&s->episode, mv_episode_decide(&s->episode));
        if (done && done(stage_state(s)))
            return true;
    }
    return false;
}
