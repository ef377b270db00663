/* The paper's first vocabulary: rules press the keys themselves. */
#include "genome/keys.h"
#include "genome/rule_set.h"
#include "sensor/surroundings.h"

enum { SIZE, JUMP, GROUND, CARRY, UL, UR, LL, LR, OBSTACLE, PIT_AHEAD, PIT_BELOW, CONDITIONS };

static const mv_condition conditions[CONDITIONS] = {
    MV_SIZE_CONDITION,
    {"jump", {"he may not jump", "he may jump"}},
    {"ground", {"he is in the air", "he is on the ground"}},
    {"carry", {"he carries nothing", "he carries a shell"}},
    MV_QUARTER_CONDITIONS,
    {"obstacle", {"the way ahead is clear", "an obstacle is ahead"}},
    {"pit_ahead", {"no pit is ahead", "a pit is ahead"}},
    {"pit_below", {"no pit is below", "a pit is below"}},
};

MV_FLAT static mv_situation sense(void *workspace, void *memory, const mv_observation *seen)
{
    (void)workspace;
    (void)memory;
    const mv_seen_mario mario = mv_see_mario(seen);
    /* From Mario's row, in bit 0, down. */
    const uint32_t here = mv_see_scene_column(seen, 0) >> MV_VIEW_CENTRE;
    const uint32_t next = mv_see_scene_column(seen, 1) >> MV_VIEW_CENTRE;
    const uint32_t beyond = mv_see_scene_column(seen, 2) >> MV_VIEW_CENTRE;
    return mv_sensed(SIZE, mario.mode) | mv_sensed(JUMP, mario.may_jump) |
           mv_sensed(GROUND, mario.on_ground) | mv_sensed(CARRY, mario.carrying) |
           mv_sense_quarters(seen, UL) | mv_sensed(OBSTACLE, (next | beyond) & 1) |
           mv_sensed(PIT_AHEAD, !next | !beyond) | mv_sensed(PIT_BELOW, !here);
}

static mv_keys act(void *workspace, void *memory, const mv_observation *seen, int action)
{
    (void)workspace;
    (void)seen;
    mv_keys *held = memory;
    if (action != MV_DONT_CARE)
        *held = (mv_keys)action;
    return *held;
}

static const mv_vocabulary vocabulary = {
    .condition_count = CONDITIONS,
    .conditions = conditions,
    .action_count = MV_KEY_SETS,
    .default_action = MV_DONT_CARE,
    .hand_coded =
        "size jump ground carry ul ur ll lr obstacle pit_ahead pit_below | action\n"
        "  -    1     -     -    -  -  -  -     -        1         -     | right jump speed\n"
        "  -    1     -     -    -  -  -  1     -        -         -     | right jump\n"
        "  -    1     -     -    -  -  -  -     1        -         -     | right jump speed\n"
        "  -    -     0     -    -  -  -  -     1        -         -     | right jump speed\n"
        "  -    -     0     -    -  -  -  -     -        -         1     | right jump speed\n"
        "  -    -     -     -    -  -  -  -     -        -         -     | right speed\n",
    .memory_size = sizeof(mv_keys),
    .senses_alone = true,
    .sense = sense,
    .act = act,
};

const mv_encoding mv_v1_encoding = {
    .name = "v1",
    .version = 1,
    .columns = CONDITIONS + 1,
    .operations = &mv_rule_set_operations,
    .vocabulary = &vocabulary,
    .rule_format = &mv_rule_set_format,
};
