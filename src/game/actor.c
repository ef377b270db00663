#include "game/actor.h"

#include "game/glide.h"

// clang-format off
const mv_kind_traits mv_kind_table[MV_FIREBALL + 1] = {
    /*                  half-width, height, reach */
    [MV_GOOMBA]             = {4, 12, 12, MV_BY_GOOMBA, false},
    [MV_WINGED_GOOMBA]      = {4, 12, 12, MV_BY_GOOMBA, true},
    [MV_RED_KOOPA]          = {4, 24, 12, MV_BY_KOOPA,  false},
    [MV_WINGED_RED_KOOPA]   = {4, 24, 12, MV_BY_KOOPA,  true},
    [MV_GREEN_KOOPA]        = {4, 24, 12, MV_BY_KOOPA,  false},
    [MV_WINGED_GREEN_KOOPA] = {4, 24, 12, MV_BY_KOOPA,  true},
    [MV_BULLET]             = {0, 12, 16, MV_BY_BULLET, false},
    [MV_SPIKY]              = {4, 12, 12, MV_BY_SPIKY,  false},
    [MV_WINGED_SPIKY]       = {4, 12, 12, MV_BY_SPIKY,  true},
    [MV_PLANT]              = {2, 12,  8, MV_BY_PLANT,  false},
    [MV_SHELL]              = {4, 12, 16, MV_BY_SHELL,  false},
    [MV_MUSHROOM]           = {.half_width = 4, .height = 12, .reach = 16},
    [MV_FLOWER]             = {.height = 12, .reach = 16},
    [MV_EXTRA_LIFE]         = {.half_width = 4, .height = 12, .reach = 16},
    [MV_FIREBALL]           = {.half_width = 4, .height = 8},
};
// clang-format on

enum {
    SQUASHED_MOVES = 10,
    TUMBLING_MOVES = 100,
    SPROUTING_MOVES = 9,
    PLANT_PATIENCE = 40,
    PLANT_SHYNESS = 24, /* it stays in its pipe while Mario is this near */
    PLANT_HEAD_START = 4,
};

static const float walking_speed = 1.75F;

static float plant_home(int spawn_row)
{
    return (float)(spawn_row * MV_CELL + 24);
}

mv_actor mv_actor_new(mv_kind kind, float x, float y, int facing)
{
    return (mv_actor){
        .body = {x, y, 0,
                 kind == MV_SHELL      ? -5.0F
                 : kind == MV_FIREBALL ? 4.0F
                                       : 0.0F},
        .spawn_x = MV_NO_SPAWN,
        .kind = (uint8_t)kind,
        .facing = (int8_t)facing,
        .winged = mv_kind_table[kind].winged,
    };
}

mv_actor mv_actor_spawned(mv_kind kind, int x, int row, int facing)
{
    mv_actor actor =
        mv_actor_new(kind, (float)(x * MV_CELL + 8), (float)(row * MV_CELL + 15), facing);
    if (kind == MV_PLANT)
        actor.body = (mv_body){(float)(x * MV_CELL + 15), plant_home(row) - 1, 0, -8};
    actor.spawn_x = (int16_t)x;
    actor.spawn_y = (int8_t)row;
    return actor;
}

MV_INLINE mv_collider sweeper(mv_step *step, mv_actor *actor, mv_manner manner)
{
    const mv_kind_traits *traits = &mv_kind_table[actor->kind];
    return (mv_collider){step->terrain,  step,   &actor->body, traits->half_width,
                         traits->height, manner, NULL};
}

static void arm(mv_step *step, const mv_actor *actor)
{
    step->armed[step->armed_count++] = (uint8_t)(actor - step->state->actors);
}

MV_INLINE bool fall(mv_step *step, mv_actor *actor)
{
    return mv_move_vertically(sweeper(step, actor, MV_PLAIN), actor->body.vy, actor->moves_stood);
}

MV_INLINE void feel_gravity(mv_actor *actor, bool has_landed)
{
    mv_body *body = &actor->body;
    if (has_landed) {
        actor->moves_stood += actor->moves_stood < UINT16_MAX;
        body->vy = actor->winged ? -10 : mv_drag(body->vy);
    } else {
        actor->moves_stood = 0;
        body->vy = actor->winged ? body->vy * 0.95F + 0.6F : mv_drag(body->vy) + 2;
    }
}

/* Most moves are on open, level ground, where the column ahead settles both axes. Returns false,
 * having done nothing, for the rest. */
MV_INLINE bool stroll(const mv_step *step, mv_actor *actor)
{
    mv_body *body = &actor->body;
    const unsigned row = (unsigned)actor->noted_y;
    if (!actor->moves_stood || body->vy <= 0 || actor->winged || row == 0 || row >= MV_ROWS)
        return false;
    const float facing = (float)actor->facing, x = body->x + walking_speed * facing;
    const float toe = x + (float)mv_kind_table[actor->kind].half_width * facing;
    const mv_column *ahead = mv_terrain_column(step->terrain, mv_cell_of(toe));
    const unsigned feet = 1U << row, head = feet >> 1, ground = feet << 1;
    if ((ahead->solid & (head | feet)) || !(ahead->floor & ground))
        return false;
    body->x = x;
    body->vy = mv_drag(body->vy);
    actor->moves_stood += actor->moves_stood < UINT16_MAX;
    return true;
}

MV_APART static void walk(mv_step *step, mv_actor *actor)
{
    const bool red = actor->kind == MV_RED_KOOPA || actor->kind == MV_WINGED_RED_KOOPA;
    const mv_manner manner = red && actor->moves_stood ? MV_WARY : MV_PLAIN;
    const mv_collider s = sweeper(step, actor, manner);
    const float dx = walking_speed * (float)actor->facing;
    const mv_glide_end end = manner == MV_WARY ? MV_NO_GLIDE : mv_glide(s, dx, actor->moves_stood);
    if (end == MV_NO_GLIDE && mv_move_sideways(s, dx))
        actor->facing = (int8_t)-actor->facing;
    feel_gravity(actor, end == MV_NO_GLIDE ? fall(step, actor) : end == MV_LANDED);
}

static void move_plant(const mv_step *step, mv_actor *plant)
{
    mv_body *body = &plant->body;
    const float home = plant_home(plant->spawn_y);
    if (body->y >= home) {
        body->y = home;
        if (plant->counter <= PLANT_PATIENCE)
            plant->counter++;
        const bool bold = (int)fabsf(step->state->mario.body.x - body->x) > PLANT_SHYNESS;
        body->vy = plant->counter > PLANT_PATIENCE && bold ? -8 : 0;
    } else {
        plant->counter = 0;
    }
    body->y += body->vy;
    body->vy = (float)((double)body->vy * 0.9) + 0.1F;
}

MV_APART static void move_shell(mv_step *step, mv_actor *shell)
{
    mv_body *body = &shell->body;
    if (shell->grip != MV_FREE) {
        arm(step, shell);
        return;
    }
    if (fabsf(body->vx) > 2)
        shell->facing = body->vx > 0 ? 1 : -1;
    body->vx = 11.0F * (float)shell->facing;
    if (shell->facing != 0)
        arm(step, shell);
    if (mv_move_sideways(sweeper(step, shell, MV_BATTERING), body->vx))
        shell->facing = (int8_t)-shell->facing;

    feel_gravity(shell, fall(step, shell));
    body->vx *= 0.89F;
}

MV_APART static void move_fireball(mv_step *step, mv_actor *fireball)
{
    mv_body *body = &fireball->body;
    const mv_collider s = sweeper(step, fireball, MV_PLAIN);
    arm(step, fireball);
    const float dx = 8.0F * (float)fireball->facing;
    const mv_glide_end end = mv_glide(s, dx, false);
    if (end == MV_NO_GLIDE && mv_move_sideways(s, dx)) {
        fireball->life = MV_SPENT;
        body->vy = -5;
    }
    const bool has_landed =
        end == MV_NO_GLIDE ? mv_move_vertically(s, body->vy, false) : end == MV_LANDED;
    body->vy = has_landed ? -10 * 0.95F : body->vy * 0.95F + 1.5F;
}

static void move_dying(mv_step *step, mv_actor *actor)
{
    if (actor->life == MV_SPENT || --actor->counter == 0)
        mv_actor_remove(step, actor);
    if (actor->life == MV_TUMBLING) {
        mv_body *body = &actor->body;
        body->x += body->vx;
        body->y += body->vy;
        body->vy = (float)((double)body->vy * 0.95) + 1;
    }
}

void mv_actor_move(mv_step *step, mv_actor *actor)
{
    actor->noted_x = (int16_t)mv_cell_of(actor->body.x);
    actor->noted_y = (int16_t)mv_cell_of(actor->body.y);
    if (actor->life != MV_ALIVE) {
        move_dying(step, actor);
    } else if (actor->kind == MV_BULLET) {
        actor->body.x += 4.0F * (float)actor->facing;
    } else if (actor->kind == MV_PLANT) {
        move_plant(step, actor);
    } else if (actor->kind == MV_FIREBALL) {
        move_fireball(step, actor);
    } else if (actor->kind == MV_SHELL) {
        move_shell(step, actor);
    } else if (mv_kind_is_powerup(actor->kind) && actor->counter < SPROUTING_MOVES) {
        actor->body.y -= 1;
        actor->counter++;
    } else if (actor->kind != MV_FLOWER && !stroll(step, actor)) {
        walk(step, actor);
    }
}

MV_APART void mv_actor_bear(mv_step *step, mv_actor actor)
{
    const int slot = step->state->actor_count + step->newborn;
    if (slot == MV_MAX_ACTORS) {
        step->state->phase = MV_OVERFULL;
        return;
    }
    step->newborn++;
    mv_actor *newborn = &step->state->actors[slot];
    *newborn = actor;
    for (int i = 0; actor.kind == MV_PLANT && i < PLANT_HEAD_START; i++)
        move_plant(step, newborn);
    mv_actor_move(step, newborn);
}

static void start_dying(mv_step *step, mv_actor *actor, mv_life life, int moves)
{
    actor->life = (uint8_t)life;
    actor->counter = (uint8_t)moves;
    if (mv_terrain_holds(step->terrain, actor->spawn_x, actor->spawn_y)) {
        mv_column_set_spawn(mv_terrain_column(step->terrain, actor->spawn_x), actor->spawn_y, 0);
        step->state->terrain_changes++;
    }
}

void mv_actor_squash(mv_step *step, mv_actor *actor)
{
    start_dying(step, actor, MV_SQUASHED, SQUASHED_MOVES);
}

void mv_actor_tumble(mv_step *step, mv_actor *actor, float vx, float vy)
{
    start_dying(step, actor, MV_TUMBLING, TUMBLING_MOVES);
    actor->body.vx = vx;
    actor->body.vy = vy;
}

void mv_actor_knock_out(mv_step *step, mv_actor *actor, int direction)
{
    mv_actor_tumble(step, actor, 2.0F * (float)direction, -5);
}
