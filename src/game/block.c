#include "game/block.h"

#include "game/actor.h"

static void replace_tile(mv_step *step, int x, int row, mv_tile tile)
{
    mv_column *column = mv_terrain_column(step->terrain, x);
    column->tiles[row] = (uint8_t)tile;
    mv_column_index(column, (mv_edition)step->state->edition);
    step->state->terrain_changes++;
}

static mv_tile tile_at(const mv_step *step, int x, int row)
{
    return mv_terrain_holds(step->terrain, x, row) ? mv_terrain_column(step->terrain, x)->tiles[row]
                                                   : MV_TILE_EMPTY;
}

void mv_coin_collect(mv_step *step, int x, int row)
{
    if (tile_at(step, x, row) == MV_TILE_COIN) {
        step->state->coins++;
        replace_tile(step, x, row, MV_TILE_EMPTY);
    }
}

/* Shakes what is in the cell on top of a bumped block. */
static void jolt(mv_step *step, int x, int row)
{
    mv_state *state = step->state;
    const float left = (float)(x * MV_CELL);
    const int away = -state->mario.facing;
    mv_coin_collect(step, x, row);
    for (int i = 0; i < state->actor_count; i++) {
        mv_actor *actor = &state->actors[i];
        const float w = mv_kind_table[actor->kind].half_width;
        if (actor->body.x + w <= left || actor->body.x - w >= left + MV_CELL ||
            mv_cell_of(actor->body.y - 1) != row)
            continue;
        if (actor->kind == MV_SHELL || actor->kind == MV_MUSHROOM) {
            actor->facing = (int8_t)away;
            actor->body.vy = -10;
        } else if (mv_kind_is_enemy(actor->kind) && actor->kind != MV_BULLET &&
                   actor->life == MV_ALIVE) {
            mv_actor_knock_out(step, actor, away);
        }
    }
}

void mv_block_bump(mv_step *step, int x, int row, bool hard)
{
    const mv_tile tile = tile_at(step, x, row);
    const bool holds_coin = tile == MV_TILE_BRICK_COIN || tile == MV_TILE_QUESTION_COIN;
    const bool holds_powerup = tile == MV_TILE_BRICK_POWERUP || tile == MV_TILE_QUESTION_POWERUP;
    if (!mv_tile_is_bumpable(tile))
        return;

    jolt(step, x, row - 1);
    if (tile != MV_TILE_BRICK)
        replace_tile(step, x, row, MV_TILE_USED_BLOCK);
    else if (hard)
        replace_tile(step, x, row, MV_TILE_EMPTY);

    step->state->coins += holds_coin;
    if (holds_powerup) {
        const mv_kind kind = step->state->mario.mode == MV_SMALL ? MV_MUSHROOM : MV_FLOWER;
        mv_actor_bear(step,
                      mv_actor_new(kind, (float)(x * MV_CELL + 8), (float)(row * MV_CELL + 8), 1));
    }
}
