/* This follows mario.c and collision.h, with truths in place of branches. */
#include "game/marios.h"

#include "game/glide.h"
#include "game/mario.h"

void mv_strip_lay(mv_strip *strip, mv_terrain terrain)
{
    int32_t masks[MV_STRIP_COLUMNS] = {0};
    for (int i = 0; i <= terrain.last - terrain.first; i++)
        masks[i] = terrain.columns[i].solid | terrain.columns[i].floor << 16;
    memcpy(strip->masks, masks, sizeof masks);
    strip->terrain = terrain;
}

#ifdef MV_WITH_LANES
MV_IN_LANES void mv_marios_put(mv_marios *m, unsigned lane, const mv_mario *mario)
{
    m->x[lane] = mario->body.x;
    m->y[lane] = mario->body.y;
    m->vx[lane] = mario->body.vx;
    m->vy[lane] = mario->body.vy;
    m->facing[lane] = (int)mario->facing;
    m->jump[lane] = (int)mario->jump;
    m->push[lane] = (int)mario->push;
    m->shield[lane] = mario->shield;
    m->mode[lane] = mario->mode;
    m->on_ground[lane] = -mario->on_ground;
    m->was_on_ground[lane] = -mario->was_on_ground;
    m->ducking[lane] = -mario->ducking;
    m->sliding[lane] = -mario->sliding;
    m->may_jump[lane] = -mario->may_jump;
    m->may_shoot[lane] = -mario->may_shoot;
}

MV_LANES_INLINE mv_ints holds(mv_ints keys, mv_keys key)
{
    return keys << __builtin_clz(key) >> 31;
}

/* Returns the lanes in which a wall jump begins or goes on. */
MV_LANES_INLINE mv_ints jump_off_walls(mv_marios *m, mv_ints pressed)
{
    const mv_ints goes_on = (m->jump < 0) & (pressed | ~(m->on_ground | m->sliding));
    const mv_ints begins = pressed & m->sliding & m->may_jump & ~(goes_on | m->on_ground);
    m->facing = mv_select_ints(begins, -m->facing, m->facing);
    m->push = mv_select_ints(begins, MV_WALL_JUMP_PUSH * m->facing, m->push);
    m->jump = mv_select_ints(begins, mv_ints_of(-MV_WALL_JUMP_STEPS), m->jump);
    m->vx = mv_select(begins | goes_on, mv_to_floats(m->push), m->vx);
    m->vy = mv_select(begins | goes_on, mv_to_floats(2 * m->jump), m->vy);
    m->jump -= goes_on;
    m->sliding &= ~begins;
    return begins | goes_on;
}

MV_LANES_INLINE void jump(mv_marios *m, mv_ints pressed, mv_ints live)
{
    const mv_ints off_wall =
        mv_lane_bits((m->jump | m->sliding) & live) ? jump_off_walls(m, pressed) : (mv_ints){0};
    const mv_ints takes_off = pressed & m->on_ground & m->may_jump & ~off_wall;
    m->jump = mv_select_ints(takes_off, mv_ints_of(MV_JUMP_STEPS), m->jump & (pressed | off_wall));
    const mv_ints thrusts = m->jump > 0;
    m->vy = mv_select(thrusts, mv_to_floats(m->jump) * MV_JUMP_THRUST, m->vy);
    m->jump += thrusts & ~takes_off;
    m->on_ground &= ~takes_off;
    m->sliding &= ~takes_off;
}

MV_LANES_INLINE void steer(mv_marios *m, mv_ints keys, mv_ints live)
{
    m->shield += m->shield > 0;
    m->was_on_ground = m->on_ground;
    m->ducking =
        mv_select_ints(m->on_ground, holds(keys, MV_KEY_DOWN) & (m->mode > MV_SMALL), m->ducking);
    m->facing = mv_select_ints(mv_magnitudes(m->vx) > 2, (m->vx < 0) | 1, m->facing);
    const mv_ints jumps = holds(keys, MV_KEY_JUMP), speeds = holds(keys, MV_KEY_SPEED);
    jump(m, jumps, live);

    const mv_ints left = holds(keys, MV_KEY_LEFT), direction = left | 1;
    const mv_ints walks = (left | holds(keys, MV_KEY_RIGHT)) & ~m->ducking;
    const mv_floats gain = mv_select(speeds, mv_floats_of(1.2F), mv_floats_of(0.6F));
    m->vx += mv_only(walks, mv_to_floats(direction) * gain);
    m->sliding &= walks & (m->facing == direction) & ~((m->vy < 0) | m->on_ground);
    m->facing = mv_select_ints(walks & ~(m->jump < 0), direction, m->facing);

    m->may_shoot = ~speeds;
    m->may_jump = (m->on_ground | m->sliding) & ~jumps;
    m->vx = mv_only(mv_magnitudes(m->vx) >= 0.5F, m->vx);
    m->vy = mv_select(m->sliding, m->vy * 0.5F, m->vy);
}

MV_LANES_INLINE mv_floats next_parts(mv_floats distances)
{
    return mv_lesser(mv_greater(distances, mv_floats_of(-MV_LONGEST_PART)),
                     mv_floats_of(MV_LONGEST_PART));
}

/* A move through the tiles, while it is worked out. */
typedef struct move {
    mv_floats height;
    mv_ints head_row, feet_row, head, feet,
        rows;      /* the last three are bits: his rows, at the start */
    mv_ints masks; /* of the two columns where he ends */
    mv_floats x, y;
    mv_ints walled, sliding, bumped, landed;
    mv_ints is_odd; /* the masks do not tell, and it takes probes */
} move;

/* As in glide.h, all probes fall in the two columns where he would end. */
MV_LANES_INLINE void move_sideways(const mv_marios *m, const mv_strip *strip, mv_ints live,
                                   move *to)
{
    const mv_floats w = mv_floats_of(MV_MARIO_HALF_WIDTH), part = next_parts(m->vx);
    const mv_floats midway = m->x + part;
    to->x = midway + (m->vx - part);
    const mv_ints left_x = mv_cells_of(to->x - w), right_x = mv_cells_of(to->x + w);
    const mv_ints left = mv_masks_at(strip, left_x), right = mv_masks_at(strip, right_x);
    const mv_ints stands_still = m->vx == 0;
    to->masks = left | right;
    to->walled = (mv_ints){0};
    to->sliding = m->sliding & stands_still;
    if (!mv_lane_bits(((to->masks & to->rows) > 0) & live))
        return;

    const mv_ints leftward = m->vx < 0;
    const mv_ints first_x = mv_cells_of(midway + mv_select(leftward, -w, w));
    const mv_ints first = mv_select_ints(first_x == left_x, left, right) & to->rows;
    const mv_ints at_once = first > 0;
    const mv_ints wall =
        mv_select_ints(at_once, first, mv_select_ints(leftward, left, right) & to->rows);
    const mv_ints wall_x =
        mv_select_ints(at_once, first_x, mv_select_ints(leftward, left_x, right_x));
    const mv_floats from = mv_select(at_once, m->x, midway);
    const mv_ints column = mv_select_ints(leftward, mv_cells_of(from - w),
                                          mv_to_ints((from + w) / (float)MV_CELL + 1) - 1);
    to->walled = (wall > 0) & ~stands_still;
    to->sliding |= to->walled & (wall == to->rows) & (to->head > 0);
    to->x =
        mv_select(to->walled,
                  mv_to_floats(column * MV_CELL) + mv_select(leftward, w, MV_CELL - 1 - w), to->x);
    to->masks = mv_select_ints(to->walled, mv_masks_at(strip, column), to->masks);
    to->is_odd |= (to->walled & (wall_x == mv_cells_of(from))) | ((to->masks & to->rows) > 0);
}

/* He passes two rows at most. */
MV_LANES_INLINE void move_vertically(const mv_marios *m, move *to)
{
    const mv_floats first = next_parts(m->vy), second = next_parts(m->vy - first);
    const mv_floats end = m->y + first + second + (m->vy - first - second);
    const mv_ints falls = m->vy > 0, floor = to->masks >> 16, ground = 2 * to->feet;

    const mv_ints stays = m->on_ground & falls & ((floor & ground) > 0);
    const mv_ints floors =
        falls & ~stays & floor & (2 * mv_row_bits(mv_cells_of(end + 1)) - to->feet);
    const mv_ints last_row = to->feet_row - ((floors & ground) == 0);
    to->y = mv_select(floors > 0, mv_to_floats(last_row * MV_CELL + MV_CELL - 1),
                      mv_select(stays, m->y, end));
    to->landed = stays | (floors > 0);

    const mv_ints top = mv_row_bits(mv_at_least(mv_cells_of(end - to->height), 0));
    const mv_ints ceilings = to->masks & mv_at_least(to->head - top, 0);
    const mv_ints first_row = to->head_row + ((ceilings & to->head >> 1) == 0);
    to->bumped = ceilings > 0;
    to->y = mv_select(to->bumped, mv_to_floats(first_row * MV_CELL) + to->height, to->y);
    to->is_odd |= ((floors & to->feet) > 0) | (to->bumped & (to->head_row >= MV_ROWS));
}

MV_IN_LANES MV_APART static void probe_way(mv_marios *m, unsigned lane, mv_terrain terrain,
                                           const mv_marios *before)
{
    mv_mario mario;
    mv_marios_get(before, lane, &mario);
    mv_mario_probe_way(&mario, terrain);
    mv_marios_put(m, lane, &mario);
}

MV_LANES_INLINE void arrive(mv_marios *m, const move *to)
{
    m->x = to->x;
    m->y = to->y;
    m->vx = mv_only(~to->walled, m->vx);
    m->vy = mv_only(~to->bumped, m->vy);
    m->jump &= ~to->bumped;
    m->sliding = to->sliding;
    m->on_ground = to->landed;
}

MV_IN_LANES void mv_marios_rehearse(mv_marios *m, const mv_strip *strip, mv_ints keys, mv_ints live)
{
    steer(m, keys, live);
    move to;
    to.height = mv_marios_heights(m);
    to.head_row = mv_cells_of(m->y - to.height);
    to.feet_row = mv_cells_of(m->y);
    to.head = mv_row_bits(to.head_row);
    to.feet = mv_row_bits(to.feet_row);
    to.rows = 2 * to.feet - mv_at_least(to.head, 1);
    to.is_odd = (mv_magnitudes(m->vx) > MV_LONGEST_GLIDE_X) |
                (mv_magnitudes(m->vy) > MV_LONGEST_GLIDE_Y) | (m->y <= 0);
    move_sideways(m, strip, live, &to);
    move_vertically(m, &to);
    if (MV_RARELY(mv_lane_bits(to.is_odd & live))) {
        const mv_marios before = *m;
        arrive(m, &to);
        MV_FOR_LANES (lane, to.is_odd & live)
            probe_way(m, lane, strip->terrain, &before);
    } else {
        arrive(m, &to);
    }
    const mv_ints in_level = m->x >= 0;
    m->x = mv_only(in_level, m->x);
    m->vx = mv_only(in_level, m->vx * 0.89F);
    m->vy = mv_select(m->on_ground, m->vy * 0.85F, m->vy * 0.85F + 3);
}
#endif
