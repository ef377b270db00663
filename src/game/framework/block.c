#include "game/actor.h"
#include "game/framework/parts.h"

static int tile_at(const mv_fw_step *step, int x, int row)
{
    return mv_tall_bit(row) ? mv_tall_column_at(step->terrain, x)->tiles[row] : MV_TILE_EMPTY;
}

static void replace_tile(const mv_fw_step *step, int x, int row, mv_tile tile)
{
    mv_step_log *log = step->log;
    if (x < step->terrain.first || x > step->terrain.last)
        return;
    if (log->change_count == MV_MOST_CHANGES) {
        step->state->phase = MV_OVERFULL;
        return;
    }
    mv_tall_column *column = mv_tall_column_at(step->terrain, x);
    log->changes[log->change_count++] =
        (mv_tile_change){(int16_t)x, (uint8_t)row, column->tiles[row], (uint8_t)tile};
    mv_tall_column_set(column, row, tile);
    step->state->terrain_changes++;
}

MV_APART void mv_fw_collect_coin(mv_fw_step *step, int x, int row)
{
    if (tile_at(step, x, row) != MV_TILE_COIN)
        return;
    step->state->coins++;
    mv_fw_note(step, MV_EVENT_COLLECT);
    replace_tile(step, x, row, MV_TILE_EMPTY);
}

/* Shakes what is in the cell on top of a bumped block. */
static void jolt(mv_fw_step *step, int x, int row)
{
    mv_state *state = step->state;
    const float left = (float)(x * MV_CELL);
    mv_fw_collect_coin(step, x, row);
    for (mv_actor *a = state->actors; a < state->actors + state->actor_count; a++) {
        const float w = mv_kind_table[a->kind].half_width;
        if (a->leaving || a->body.x + w <= left || a->body.x - w >= left + MV_CELL ||
            mv_cell_of(a->body.y - 1) != row)
            continue;
        if (a->kind == MV_SHELL || a->kind == MV_MUSHROOM || a->kind == MV_EXTRA_LIFE) {
            a->facing = (int8_t)-state->mario.facing;
            a->body.vy = -10;
        } else if (mv_kind_is_enemy(a->kind) && a->kind != MV_BULLET) {
            mv_fw_remove(step, a);
        }
    }
}

MV_APART void mv_fw_bump(mv_fw_step *step, int x, int row, bool hard)
{
    const int tile = tile_at(step, x, row);
    if (!mv_tile_is_bumpable((mv_tile)tile) && tile < MV_TILE_BRICK_LIFE)
        return;
    jolt(step, x, row - 1);
    if (tile == MV_TILE_BRICK) {
        if (hard) {
            mv_fw_note(step, MV_EVENT_BUMP_BRICK);
            replace_tile(step, x, row, MV_TILE_EMPTY);
        }
        return;
    }
    mv_fw_note(step, MV_EVENT_BUMP_BLOCK);
    replace_tile(step, x, row, MV_TILE_USED_BLOCK);
    if (tile == MV_TILE_BRICK_COIN || tile == MV_TILE_QUESTION_COIN ||
        tile == MV_TILE_HIDDEN_COIN) {
        step->state->coins++;
        return;
    }
    const mv_kind kind = tile >= MV_TILE_BRICK_LIFE            ? MV_EXTRA_LIFE
                         : step->state->mario.mode == MV_SMALL ? MV_MUSHROOM
                                                               : MV_FLOWER;
    mv_fw_bear(step, mv_actor_new(kind, (float)(x * MV_CELL + 9), (float)(row * MV_CELL + 8), 1));
}
