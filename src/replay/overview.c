#include "replay/overview.h"

#include <limits.h>
#include <stdlib.h>

#include "base/text.h"
#include "play/loop.h"
#include "replay/script.h"

/* In the game's pixels. The sky leaves room for those who run on the roof. */
enum { TITLE = 28, SKY = 64, KEY_LINE = 20, GAP = 28, LEAST_WIDTH = 640 };

/* Okabe and Ito's. Further agents take the same with dashes. */
static const char *const colours[] = {"#D55E00", "#0072B2", "#009E73",
                                      "#CC79A7", "#000000", "#E69F00"};

static void print_text(const char *text, FILE *file)
{
    char buffer[PATH_MAX];
    text = mv_text_as_utf8(text, buffer, sizeof buffer);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        if (*c == '<' || *c == '>' || *c == '&')
            fprintf(file, "&#%d;", *c);
        else
            fputc(*c < ' ' ? '?' : *c, file);
}

static const char *class_of(mv_tile tile)
{
    if (tile == MV_TILE_EMPTY || tile == MV_TILE_COIN)
        return tile ? "coin" : NULL;
    switch (mv_tile_table[tile].scenery) {
    case MV_SEEN_NOTHING:
        return "scenery";
    case MV_SEEN_LEDGE:
        return "ledge";
    case MV_SEEN_BRICK:
        return "brick";
    case MV_SEEN_QUESTION_BLOCK:
        return "block";
    case MV_SEEN_PIPE_OR_CANNON:
        return "pipe";
    default:
        return "ground";
    }
}

static int ground_of(const mv_world *world)
{
    return mv_world_rows(world) * MV_CELL;
}

static void draw_column(const mv_world *world, int column, FILE *file)
{
    const int x = column * MV_CELL, rows = mv_world_rows(world);
    for (int row = 0, end; row < rows; row = end) {
        const mv_tile tile = mv_world_tile(world, column, row);
        const char *class = class_of(tile);
        const bool is_thin = tile == MV_TILE_COIN || mv_tile_table[tile].ledge;
        for (end = row + 1;
             !is_thin && end < rows && class_of(mv_world_tile(world, column, end)) == class;)
            end++;
        if (tile == MV_TILE_COIN)
            fprintf(file, "<circle class='coin' cx='%d' cy='%d' r='3'/>", x + 8, row * MV_CELL + 8);
        else if (class)
            fprintf(file, "<rect class='%s' x='%d' y='%d' width='16' height='%d'/>", class, x,
                    row * MV_CELL, is_thin ? 5 : (end - row) * MV_CELL);
    }
    for (int row = 0; row < rows; row++)
        if (mv_world_spawn(world, column, row))
            fprintf(file, "<path class='enemy' d='M%d %dh14l-7-14z'/>", x + 1, (row + 1) * MV_CELL);
}

static void draw_terrain(const mv_world *world, FILE *file)
{
    enum { RULER_STEP = 10 };
    const int width = mv_world_width(world);
    fprintf(file, "<rect class='sky' width='%d' height='%d'/>", width * MV_CELL, ground_of(world));
    for (int x = 0; x < width; x++) {
        draw_column(world, x, file);
        if (x % RULER_STEP == RULER_STEP - 1)
            fprintf(file, "<text class='ruler' x='%d' y='-4'>%d</text>", x * MV_CELL + 8, x + 1);
    }
    fprintf(file, "<path class='exit' d='M%d 0v%d'/>\n", world->state.exit_x * MV_CELL,
            ground_of(world));
}

static bool draw_step(void *file, const mv_episode *episode, mv_keys keys)
{
    (void)keys;
    const mv_body *body = &episode->world->state.mario.body;
    fprintf(file, "%d,%d ", (int)body->x,
            mv_clamp((int)body->y - 8, -SKY, ground_of(episode->world)));
    return true;
}

static void draw_ending(const mv_episode *episode, const char *name, int key_y, FILE *file)
{
    const mv_state *state = &episode->world->state;
    const int x = (int)state->mario.body.x,
              y = mv_clamp((int)state->mario.body.y - 8, -SKY, ground_of(episode->world));
    if (state->ending != MV_WON)
        fprintf(file, "<path class='death' d='M%d %dl16 16m0-16l-16 16'/>", x - 8, y - 8);
    fprintf(file, "<path d='M0 %dh32'/><text x='40' y='%d'>", key_y - 5, key_y);
    print_text(name, file);
    if (state->ending == MV_WON)
        fprintf(file, ": won in %d s</text>", mv_seconds_of(episode->steps, state->edition));
    else
        fprintf(file, ": lost to %s in column %d</text>", mv_ending_name(state->ending),
                x / MV_CELL + 1);
}

static int path_count(const mv_overview *o)
{
    return o->agent_count + (o->keys != NULL);
}

static mv_status draw_agent(const mv_overview *o, int index, const mv_world *start, FILE *file,
                            mv_error *error)
{
    const bool is_script = index == o->agent_count;
    mv_agent agent = mv_script_agent(o->keys);
    if (!is_script)
        MV_TRY(mv_agent_borrow(o->genomes[index], &agent, error));
    mv_episode episode = {0};
    mv_status status = mv_episode_begin(&episode, start, &agent, error);
    if (status == MV_OK) {
        fprintf(file, "<g class='agent' stroke='%s' stroke-dasharray='%d'><polyline points='",
                colours[index % MV_COUNT(colours)], 3 * (index / MV_COUNT(colours)));
        mv_episode_show(&episode, false, NULL, draw_step, file);
        draw_step(file, &episode, 0);
        fputs("'/>", file);
        draw_ending(&episode,
                    is_script ? "keys"
                              : mv_text_short_path(o->names[index], o->names, o->agent_count),
                    ground_of(start) + 8 + (index + 1) * KEY_LINE, file);
        fputs("</g>\n", file);
        status = mv_episode_outcome(&episode, &(mv_outcome){0}, error);
    }
    mv_episode_free(&episode);
    if (!is_script)
        free(agent.self);
    return status;
}

static const char *shown_name(const mv_overview *o, const mv_episode_spec *spec)
{
    const char *names[MV_MOST_PICTURED];
    for (int i = 0; i < o->level_count; i++)
        names[i] = mv_level_list_at(spec->list, o->levels[i].level.seed).name;
    return mv_text_short_path(names[spec - o->levels], names, o->level_count);
}

static mv_status draw_level(const mv_overview *o, const mv_episode_spec *spec, int top, FILE *file,
                            mv_error *error)
{
    MV_TRY(mv_edition_check(spec->level.edition, spec->list, error));
    mv_world *world = mv_world_alloc(spec->level.length);
    if (!world)
        return MV_NO_MEMORY(error);
    mv_world_start(world, spec);
    fprintf(file, "<g class='level' transform='translate(8 %d)'><text class='name' y='%d'>",
            top + TITLE + SKY, -SKY - 4);
    if (spec->list)
        print_text(shown_name(o, spec), file);
    else
        fprintf(file, "level seed %d, difficulty %d, %s", spec->level.seed, spec->level.difficulty,
                mv_level_type_name(spec->level.type));
    fputs("</text>\n", file);
    draw_terrain(world, file);
    mv_status status = MV_OK;
    for (int agent = 0; status == MV_OK && agent < path_count(o); agent++)
        status = draw_agent(o, agent, world, file, error);
    fputs("</g>\n", file);
    free(world);
    return status;
}

mv_status mv_overview_write(const mv_overview *overview, FILE *file, mv_error *error)
{
    const mv_overview *o = overview;
    if (o->keys)
        MV_TRY(mv_script_check(o->keys, error));
    int rows = MV_ROWS;
    for (int i = 0; i < o->level_count && o->levels[i].list; i++) {
        const mv_level level = mv_level_list_at(o->levels[i].list, o->levels[i].level.seed);
        rows = mv_max(rows, mv_level_text_rows(&level.shape));
    }
    const int height = TITLE + SKY + rows * MV_CELL + path_count(o) * KEY_LINE + GAP;
    int width = LEAST_WIDTH;
    for (int i = 0; i < o->level_count; i++)
        width = mv_max(width, (o->levels[i].level.length + 1) * MV_CELL);
    fprintf(
        file,
        "<svg xmlns='http://www.w3.org/2000/svg' class='marevo' width='%d' height='%d' viewBox='0 "
        "0 %d %d'>\n"
        "<style>.marevo text{font:16px sans-serif;fill:#222;stroke:none}.marevo "
        ".name{font-weight:bold}"
        ".marevo "
        ".ruler{font-size:11px;fill:#777;text-anchor:middle}.sky{fill:#EEF4F9}.ground{fill:#A59786}"
        ".scenery{fill:#DCE8DC}.ledge{fill:#7FA574}.brick{fill:#CDAA80}.block{fill:#8FB0DC}.pipe{"
        "fill:#98A2AC}"
        ".coin{fill:#E6BE30}.enemy{fill:#8048B0}.exit{stroke:#E6BE30;stroke-width:4}"
        ".agent{fill:none;stroke-width:2}.death{stroke-width:4;stroke-dasharray:none}</style>\n"
        "<rect width='100%%' height='100%%' fill='white'/>\n",
        width, o->level_count * height, width, o->level_count * height);
    for (int i = 0; i < o->level_count; i++)
        MV_TRY(draw_level(o, &o->levels[i], i * height, file, error));
    fputs("</svg>\n", file);
    return MV_OK;
}
