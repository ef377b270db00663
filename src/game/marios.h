/* Eight Marios who rehearse at once on one terrain, each with keys of his own. */
#ifndef MV_GAME_MARIOS_H
#define MV_GAME_MARIOS_H

#include "base/lanes.h"
#include "game/state.h"

/* The members of mv_mario. */
typedef struct mv_marios {
    mv_floats x, y, vx, vy;
    mv_ints facing, jump, push, shield, mode;
    mv_ints on_ground, was_on_ground, ducking, sliding, may_jump, may_shoot;
    bool carrying;
} mv_marios;

enum { MV_STRIP_COLUMNS = 4 * MV_LANES };

/* A terrain of up to so many columns, laid out for lanes. */
typedef struct mv_strip {
    mv_terrain terrain;
    mv_ints
        masks[MV_STRIP_COLUMNS / MV_LANES]; /* `solid` in the low half, and `floor` in the high */
} mv_strip;

void mv_strip_lay(mv_strip *strip, mv_terrain terrain);

#ifdef MV_WITH_LANES
/* Does what mv_mario_rehearse() does, to the bit, in the lanes that are `live`. What becomes of the
 * others means nothing. None may hold both left and right. */
MV_IN_LANES void mv_marios_rehearse(mv_marios *m, const mv_strip *strip, mv_ints keys,
                                    mv_ints live);
MV_IN_LANES void mv_marios_put(mv_marios *m, unsigned lane, const mv_mario *mario);

MV_LANES_INLINE void mv_marios_fill(mv_marios *m, const mv_mario *like)
{
    m->x = mv_floats_of(like->body.x);
    m->y = mv_floats_of(like->body.y);
    m->vx = mv_floats_of(like->body.vx);
    m->vy = mv_floats_of(like->body.vy);
    m->facing = mv_ints_of(like->facing);
    m->jump = mv_ints_of(like->jump);
    m->push = mv_ints_of(like->push);
    m->shield = mv_ints_of(like->shield);
    m->mode = mv_ints_of(like->mode);
    m->on_ground = mv_ints_of(-like->on_ground);
    m->was_on_ground = mv_ints_of(-like->was_on_ground);
    m->ducking = mv_ints_of(-like->ducking);
    m->sliding = mv_ints_of(-like->sliding);
    m->may_jump = mv_ints_of(-like->may_jump);
    m->may_shoot = mv_ints_of(-like->may_shoot);
    m->carrying = like->carrying;
}

MV_LANES_INLINE void mv_marios_get(const mv_marios *m, unsigned lane, mv_mario *mario)
{
    mario->body = (mv_body){m->x[lane], m->y[lane], m->vx[lane], m->vy[lane]};
    mario->facing = (int8_t)m->facing[lane];
    mario->jump = (int8_t)m->jump[lane];
    mario->push = (int8_t)m->push[lane];
    mario->shield = (uint8_t)m->shield[lane];
    mario->mode = (uint8_t)m->mode[lane];
    mario->on_ground = m->on_ground[lane];
    mario->was_on_ground = m->was_on_ground[lane];
    mario->ducking = m->ducking[lane];
    mario->sliding = m->sliding[lane];
    mario->may_jump = m->may_jump[lane];
    mario->may_shoot = m->may_shoot[lane];
    mario->carrying = m->carrying;
}

MV_LANES_INLINE mv_floats mv_marios_heights(const mv_marios *m)
{
    return mv_select((m->mode == MV_SMALL) | m->ducking, mv_floats_of(12), mv_floats_of(24));
}

MV_LANES_INLINE mv_ints mv_cells_of(mv_floats pixels)
{
    return mv_to_ints(pixels / (float)MV_CELL);
}

/* As mv_row_bit(). */
MV_LANES_INLINE mv_ints mv_row_bits(mv_ints rows)
{
    return mv_bits_at(mv_at_most(rows, MV_ROWS - 1));
}

/* Of the columns that mv_terrain_column() gives. */
MV_LANES_INLINE mv_ints mv_masks_at(const mv_strip *strip, mv_ints x)
{
    const mv_terrain t = strip->terrain;
    return mv_look_up(strip->masks, mv_at_most(mv_at_least(x, t.first), t.last) - t.first);
}
#endif

#endif
