#include "game/world.h"

#include <stdlib.h>
#include <string.h>

mv_world *mv_world_alloc(int length)
{
    return malloc(sizeof(mv_world) + (size_t)length * sizeof(mv_column));
}

void mv_world_copy(mv_world *to, const mv_world *from)
{
    memcpy(&to->state, &from->state, mv_state_size(&from->state));
    memcpy(to->columns, from->columns, (size_t)from->state.length * sizeof(mv_column));
}
