#include "planner/v2/cells.h"

#include "game/nodes.h"
#include "sensor/surroundings.h"

enum { ROOF_ROWS = 0xF };

void mv_cells_read(mv_cells *cells, const mv_observation *seen)
{
    cells->memo = mv_observation_memo(seen);
    cells->mario = mv_see_mario(seen);
    const int row = mv_cell_of(cells->mario.y);
    cells->here = (mv_spot){MV_VIEW_CENTRE, mv_clamp(row, 0, MV_ROWS - 1)};
    cells->first_column = mv_cell_of(cells->mario.x) - MV_VIEW_CENTRE;

    /* From high up the bottom rows are out of sight, and are taken for ground. */
    const unsigned unseen = MV_ALL_ROWS & ~0U << mv_clamp(row + MV_VIEW_REACH + 1, 0, MV_ROWS);
    const unsigned overhead = (1U << mv_clamp(row - MV_VIEW_CENTRE, 0, MV_ROWS)) - 1;
    const bool tall = cells->mario.mode != MV_SMALL;
    uint16_t scene[MV_VIEW_SIZE], ledge_rows[MV_VIEW_SIZE];
    mv_see_level_rows(seen, -MV_VIEW_CENTRE, MV_VIEW_SIZE, scene, ledge_rows);
    const unsigned earth = mv_earth_rows(seen);
    for (int column = 0; column < MV_VIEW_SIZE; column++) {
        const unsigned shown = scene[column] | unseen, ledges = ledge_rows[column];
        const unsigned solid = mv_with_earth_filled(shown & ~ledges, earth), floor = solid | ledges;
        cells->floor[column] = (uint16_t)floor;
        cells->solid[column] = (uint16_t)solid;
        cells->footholds[column] = (uint16_t)(floor >> 1 & ~solid & ~(solid << tall) & ~overhead);
        const unsigned ground = floor & ~ROOF_ROWS;
        cells->over_pit[column] = (uint16_t)(ground ? ~0U << (32 - __builtin_clz(ground)) : ~0U);
        cells->enemies[column] = 0;
    }

    const int nearby = mv_see_nearby(seen, MV_VIEW_REACH, cells->actors);
    cells->actor_count = 0;
    for (int i = 0; i < nearby; i++) {
        const mv_sighting actor = cells->actors[i];
        if (mv_is_visible_enemy(seen, actor)) {
            const mv_spot spot = mv_cells_spot_of(cells, actor);
            cells->enemies[spot.column] |= (uint16_t)(1U << spot.row);
        } else if (actor.kind != MV_SHELL && !mv_kind_is_powerup(actor.kind)) {
            continue;
        }
        cells->actors[cells->actor_count++] = actor;
    }
}
