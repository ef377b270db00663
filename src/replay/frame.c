/* The screen in flat colours, for programs that record a video. */
#include <string.h>

#include "play/env.h"

typedef struct canvas {
    uint8_t *pixels;
    int left, top; /* in the level */
} canvas;

static void fill(canvas c, int x, int y, int width, int height, uint32_t colour)
{
    const uint8_t rgb[] = {(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour};
    for (int row = mv_max(y, 0); row < mv_min(y + height, MV_FRAME_HEIGHT); row++)
        for (int column = mv_max(x - c.left, 0);
             column < mv_min(x - c.left + width, MV_FRAME_WIDTH); column++)
            memcpy(c.pixels + (size_t)(row * MV_FRAME_WIDTH + column) * sizeof rgb, rgb,
                   sizeof rgb);
}

static void draw_tile(canvas c, int x, int y, mv_tile tile)
{
    const mv_scenery scenery = (mv_scenery)mv_tile_table[tile].scenery;
    if (tile == MV_TILE_COIN)
        fill(c, x + 5, y + 5, 6, 6, 0xF0C020);
    else if (scenery == MV_SEEN_LEDGE)
        fill(c, x, y, MV_CELL, 4, 0x5A8F4A);
    else if (scenery == MV_SEEN_GROUND)
        fill(c, x, y, MV_CELL, MV_CELL, 0x7A6248);
    else if (scenery != MV_SEEN_NOTHING)
        fill(c, x, y, MV_CELL - 1, MV_CELL - 1,
             scenery == MV_SEEN_BRICK            ? 0xB8844C
             : scenery == MV_SEEN_QUESTION_BLOCK ? 0x3C78C8
                                                 : 0x788490);
}

static uint32_t colour_of(const mv_actor *actor)
{
    if (actor->life != MV_ALIVE)
        return 0xB0B0B0;
    if (actor->kind > MV_SHELL)
        return actor->kind == MV_FIREBALL ? 0xFF6010 : 0x20B0A0;
    if (mv_kind_is_koopa(actor->kind) || actor->kind == MV_SHELL)
        return 0x2C9040;
    return actor->kind == MV_BULLET            ? 0x303030
           : mv_kind_is_stompable(actor->kind) ? 0x8048B0
                                               : 0xE03880;
}

static void draw_body(canvas c, const mv_body *body, int height, int facing, uint32_t colour)
{
    const int x = (int)body->x, top = (int)body->y + 1 - height - c.top;
    fill(c, x - 6, top, 12, height, colour);
    fill(c, x - 1 + 3 * facing, top + 2, 3, 3, 0xFFFFFF);
}

mv_status mv_env_draw(const mv_env *env, int world, uint8_t *pixels, mv_error *error)
{
    MV_REQUIRE(env);
    MV_REQUIRE_RANGE(world, 0, env->count - 1);
    MV_REQUIRE(pixels);
    MV_TRY(mv_env_check_was_reset(env, world, error));
    const mv_world *w = env->worlds[world].episode.world;
    const mv_state *state = &w->state;
    const mv_mario *mario = &state->mario;
    const canvas c = {pixels,
                      mv_clamp((int)mario->body.x - MV_FRAME_WIDTH / 2, 0,
                               state->length * MV_CELL - MV_FRAME_WIDTH),
                      mv_min(mv_max((int)mario->body.y - MV_FRAME_HEIGHT / 2, 0),
                             state->framework.extra_rows * MV_CELL)};
    fill(c, c.left, 0, MV_FRAME_WIDTH, MV_FRAME_HEIGHT, 0xDCEAF4);
    fill(c, state->exit_x * MV_CELL - 1, 0, 3, state->exit_y * MV_CELL - c.top, 0xF0C020);
    for (int x = c.left / MV_CELL; x * MV_CELL < c.left + MV_FRAME_WIDTH; x++)
        for (int row = 0; row < mv_world_rows(w); row++)
            draw_tile(c, x * MV_CELL, row * MV_CELL - c.top, mv_world_tile(w, x, row));
    for (const mv_actor *a = state->actors; a < state->actors + state->actor_count; a++)
        draw_body(c, &a->body, mv_kind_table[a->kind].height, a->facing, colour_of(a));
    draw_body(c, &mario->body, (int)mv_mario_height(mario), mario->facing,
              mario->mode == MV_FIRE ? 0xF08020 : 0x2858C0);
    return MV_OK;
}
