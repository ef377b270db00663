#include "genome/reflex/load.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/text.h"
#include "base/util.h"
#include "genome/extension.h"
#include "genome/reflex/definition.h"
#include "planner/v3/actions.h"

static const char spaces[] = " \t", name_separators[] = " \t,;+\"";

static mv_status add_sensor(mv_reflex_vocabulary *v, const mv_sensor *sensor, int index,
                            uint64_t hash, mv_error *error)
{
    if (mv_vocabulary_find(v, sensor->name, &(int){0}, NULL) == MV_OK)
        return MV_REFUSE(error, "two sensors are named %s", sensor->name);
    if (v->sensor_count == MV_MAX_KNOWN_SENSORS)
        return MV_REFUSE(error, "more than the limit of %d sensors in all", MV_MAX_KNOWN_SENSORS);
    v->origins[v->sensor_count].built_in = index;
    v->origins[v->sensor_count].plugin_hash = hash;
    v->sensors[v->sensor_count++] = *sensor;
    return MV_OK;
}

static mv_status copy_sensor(mv_reflex_vocabulary *to, const mv_reflex_vocabulary *from, int i,
                             mv_error *error)
{
    return add_sensor(to, &from->sensors[i], from->origins[i].built_in,
                      from->origins[i].plugin_hash, error);
}

static mv_status add_all_sensors(mv_reflex_vocabulary *v, const mv_plugins *plugins, bool is_hybrid,
                                 mv_error *error)
{
    for (int i = 0; i < MV_BUILT_IN_SENSORS; i++)
        MV_TRY(add_sensor(v, &mv_built_in_sensors[i], i, 0, error));
    for (const mv_loaded_plugin *p = plugins->of; p < plugins->of + plugins->count; p++)
        for (int i = 0; i < p->table->sensor_count; i++)
            MV_TRY(add_sensor(v, &p->table->sensors[i], MV_NOT_BUILT_IN, p->hash, error));
    /* Last, so that the others have the numbers that they have without these. */
    for (int i = MV_BUILT_IN_SENSORS; is_hybrid && i < MV_HYBRID_SENSORS; i++)
        MV_TRY(add_sensor(v, &mv_built_in_sensors[i], i, 0, error));
    for (int i = MV_HYBRID_SENSORS; i < MV_ALL_SENSORS; i++)
        MV_TRY(add_sensor(v, &mv_built_in_sensors[i], i, 0, error));
    return MV_OK;
}

static void add_usual_actions(mv_reflex_vocabulary *v)
{
    enum { L = MV_KEY_LEFT, R = MV_KEY_RIGHT, J = MV_KEY_JUMP, S = MV_KEY_SPEED };
    static const uint8_t usual[] = {R | J | S,    R | S, R | J, R,          R | J | MV_SHOOT,
                                    R | MV_SHOOT, J,     0,     MV_SHOOT,   L | J | S,
                                    L | S,        L | J, L,     MV_KEY_DOWN};
    v->action_count = MV_COUNT(usual);
    memcpy(v->actions, usual, sizeof usual);
}

static void add_plans(mv_reflex_vocabulary *v, mv_v3_action aim, int fewest_nodes, int most_nodes)
{
    for (int action = MV_REFLEX_ACTIONS; action < MV_HYBRID_ACTIONS; action++)
        if (mv_action_aim(action) == (int)aim && mv_action_budget(action) >= fewest_nodes &&
            mv_action_budget(action) <= most_nodes)
            v->actions[v->action_count++] = (uint8_t)action;
}

/* Only a way on can need a thorough search, and that seldom outlasts 8,192 nodes. */
static void add_usual_plans(mv_reflex_vocabulary *v)
{
    add_plans(v, MV_V3_PROGRESS, 64, 8192);
    add_plans(v, MV_V3_LEAP, 256, 4096);
    add_plans(v, MV_V3_SCOUT, 512, 2048);
    add_plans(v, MV_V3_BACKTRACK, 256, 1024);
    add_plans(v, MV_V3_CLIMB, 256, 1024);
    add_plans(v, MV_V3_ATTACK, 512, 512);
    add_plans(v, MV_V3_POWERUP, 512, 512);
}

typedef struct parser {
    mv_reflex_vocabulary *made;
    mv_reflex_vocabulary known;
    bool has_order;
    mv_policy *policy;
} parser;

static mv_status parse_sensors(parser *p, char *rest, mv_error *error)
{
    int sensor;
    for (const char *name; (name = mv_text_word(&rest, name_separators));) {
        MV_TRY(mv_vocabulary_find(&p->known, name, &sensor, error));
        MV_TRY(copy_sensor(p->made, &p->known, sensor, error));
    }
    return MV_OK;
}

static mv_status parse_actions(mv_reflex_vocabulary *v, char *rest, mv_error *error)
{
    int action;
    if (!rest[strspn(rest, name_separators)])
        return MV_REFUSE(error, "the line names no action");
    for (char *text; (text = mv_text_word(&rest, ",;"));) {
        if (!*(text = mv_text_trim(text)))
            continue;
        if (strchr(text, '\t'))
            return MV_REFUSE(error, "a tab may divide keys or actions; put spaces between keys, "
                                    "and commas between actions");
        if (v->action_count == MV_HYBRID_ACTIONS)
            return MV_REFUSE(error, "too many actions: the limit is %d", MV_HYBRID_ACTIONS);
        MV_TRY(mv_reflex_action_parse(text, &action, error));
        if (memchr(v->actions, action, (size_t)v->action_count))
            return MV_REFUSE(error, "the action '%s' is named twice",
                             mv_reflex_action_name(action));
        v->actions[v->action_count++] = (uint8_t)action;
    }
    return MV_OK;
}

/* A run file's line for a sensor: its name, least, most, unit, origin and sentence. */
static mv_status parse_description(parser *p, char *rest, mv_error *error)
{
    enum { NAME, LEAST, MOST, UNIT, ORIGIN, FIELDS };
    const char *fields[FIELDS];
    for (int i = 0; i < FIELDS; i++)
        fields[i] = mv_text_word(&rest, spaces);
    int64_t least, most;
    if (!fields[ORIGIN] || !mv_text_integer(fields[LEAST], &least) ||
        !mv_text_integer(fields[MOST], &most) || least != (int)least || most != (int)most)
        return MV_REFUSE(error,
                         "a description needs a name, a range, a unit, an origin and a sentence");
    const mv_sensor described = {fields[NAME], strcmp(fields[UNIT], "-") != 0 ? fields[UNIT] : NULL,
                                 (int)least, (int)most, rest};
    MV_TRY(mv_sensor_check(&described, error));
    if (strcmp(fields[ORIGIN], MV_DEFINED_ORIGIN) == 0)
        return add_sensor(p->made, &described, MV_DEFINED, 0, error);
    const bool is_built_in = strcmp(fields[ORIGIN], MV_BUILT_IN_ORIGIN) == 0;
    const uint64_t hash = is_built_in ? 0 : strtoull(fields[ORIGIN], NULL, 16);
    int known;
    if (mv_vocabulary_find(&p->known, described.name, &known, NULL) != MV_OK)
        return is_built_in
                   ? MV_REFUSE(error, "sensor %s is too new for this marevo", described.name)
                   : add_sensor(p->made, &described, MV_NOT_BUILT_IN, hash, error);
    if (p->known.origins[known].plugin_hash != hash)
        return MV_REFUSE(error, "the plug-in with sensor %s has changed since the run began",
                         described.name);
    if (p->known.sensors[known].least != least || p->known.sensors[known].most != most)
        return MV_REFUSE(error, "sensor %s has another range in this marevo", described.name);
    /* The run's own words stay, so that its text is the same if ours have changed since. */
    p->known.sensors[known].unit = described.unit;
    p->known.sensors[known].sentence = described.sentence;
    return copy_sensor(p->made, &p->known, known, error);
}

mv_status mv_vocabulary_define(mv_reflex_vocabulary *vocabulary, char *line, mv_error *error)
{
    mv_sensor sensor;
    MV_TRY(mv_definition_read(line, vocabulary, &sensor, error));
    for (int i = 0; i < MV_ALL_SENSORS; i++)
        if (mv_text_same(mv_built_in_sensors[i].name, sensor.name))
            return MV_REFUSE(error, "%s is the name of a built-in sensor", sensor.name);
    return add_sensor(vocabulary, &sensor, MV_DEFINED, 0, error);
}

static bool has_key(const char *line)
{
    static const char *const keys[] = {"sensor", "sensors", "action", "actions", "order", "moves"};
    for (int i = 0; i < MV_COUNT(keys); i++)
        if (strcspn(line, " \t=") == strlen(keys[i]) &&
            strncasecmp(line, keys[i], strlen(keys[i])) == 0)
            return true;
    return false;
}

static mv_status parse_line(parser *p, char *line, mv_error *error)
{
    if (mv_is_definition(line) && !has_key(line))
        return mv_vocabulary_define(p->made, line, error);
    const char *key = mv_text_word(&line, " \t=:,;\"");
    line += strspn(line, " \t=:,;");
    key = key ? key : "";
    if (mv_text_same(key, "sensors") || mv_text_same(key, "sensor"))
        return parse_sensors(p, line, error);
    if (mv_text_same(key, "actions") || mv_text_same(key, "action"))
        return parse_actions(p->made, line, error);
    if (mv_text_same(key, "described"))
        return parse_description(p, line, error);
    if (mv_text_same(key, "moves")) {
        p->made->has_moves = mv_text_same(mv_text_trim(line), "timed");
        return p->made->has_moves || mv_text_same(mv_text_trim(line), "none")
                   ? MV_OK
                   : MV_REFUSE(error, "the moves are 'timed' or 'none', not '%s'", line);
    }
    if (mv_policy_has_line(key))
        return mv_policy_read_line(p->policy, key, line, error);
    if (!mv_text_same(key, "order"))
        return MV_REFUSE(error,
                         "a line begins with sensors, actions, moves, order, a definition or #, "
                         "and not with '%s'",
                         key);
    if (p->has_order)
        return MV_REFUSE(error, "the order is given twice");
    p->has_order = true;
    return mv_order_parse(mv_text_trim(line), &p->made->most_conditions_win, error);
}

static mv_status parse(mv_extension *extension, const char *text, const char *source,
                       mv_error *error)
{
    parser p = {&extension->vocabulary, .policy = &extension->policy};
    MV_TRY(add_all_sensors(&p.known, &extension->plugins, true, error));
    if (!(extension->source = strdup(text)))
        return MV_NO_MEMORY(error);
    mv_lines lines = mv_lines_of(extension->source);
    for (char *line; (line = mv_lines_next(&lines));) {
        const mv_status status = parse_line(&p, line, error);
        if (status != MV_OK) {
            mv_error_prefix(error, "%s:%d", source, lines.number);
            return status;
        }
    }
    if (p.made->action_count == 0)
        add_usual_actions(p.made);
    return p.made->sensor_count > 0 ? MV_OK : MV_REFUSE(error, "%s: names no sensors", source);
}

static mv_status read_file(mv_extension *extension, const char *path, mv_error *error)
{
    struct stat file;
    if (stat(path, &file) == 0 && !S_ISREG(file.st_mode))
        return MV_REFUSE(
            error, "%s: a vocabulary must be a plain file, since it is read more than once", path);
    char *text;
    MV_TRY(mv_text_load(path, &text, error));
    const mv_status status = parse(extension, text, path, error);
    free(text);
    if (status == MV_OK && (extension->policy.name || extension->policy.count))
        return MV_REFUSE(error, "%s: a vocabulary names no genome; --genome does", path);
    return status;
}

static mv_status mark(const mv_reflex_vocabulary *v, const mv_reflex_vocabulary *known,
                      const char *name, bool must_have, bool *listed, mv_error *error)
{
    int sensor;
    if (mv_text_same(name, "all"))
        memset(listed, true, MV_MAX_KNOWN_SENSORS);
    for (int i = 0; mv_text_same(name, "outlook") && i < v->sensor_count; i++)
        listed[i] |= v->origins[i].built_in >= MV_HYBRID_SENSORS;
    if (mv_text_same(name, "all") || mv_text_same(name, "none") || mv_text_same(name, "outlook"))
        return MV_OK;
    if (mv_vocabulary_find(v, name, &sensor, NULL) != MV_OK)
        MV_TRY(mv_vocabulary_find(known, name, &sensor, error));
    if (mv_vocabulary_find(v, name, &sensor, NULL) == MV_OK)
        listed[sensor] = true;
    else if (must_have)
        return MV_REFUSE(error, "%s is not in the vocabulary file", name);
    return MV_OK;
}

/* Keeps the sensors that are listed, or those that are not. Their order stays. */
static mv_status filter(mv_extension *e, const char *list, bool keep_listed, mv_error *error)
{
    if (!list)
        return MV_OK;
    mv_reflex_vocabulary *v = &e->vocabulary, known = {0};
    MV_TRY(add_all_sensors(&known, &e->plugins, true, error));
    bool listed[MV_MAX_KNOWN_SENSORS] = {false};
    char *copy = strdup(list), *rest = copy;
    mv_status status = copy ? MV_OK : MV_NO_MEMORY(error);
    for (const char *name; status == MV_OK && (name = mv_text_word(&rest, name_separators));)
        status = mark(v, &known, name, keep_listed, listed, error);
    free(copy);
    const mv_reflex_vocabulary all = *v;
    v->sensor_count = 0;
    for (int i = 0; status == MV_OK && i < all.sensor_count; i++)
        if (listed[i] == keep_listed)
            status = copy_sensor(v, &all, i, error);
    if (status == MV_OK && v->sensor_count == 0)
        status = MV_REFUSE(error, "no sensor is left");
    if (status != MV_OK)
        mv_error_prefix(error, keep_listed ? "--sensors" : "--without-sensors");
    return status;
}

mv_status mv_vocabulary_fulfil(const mv_vocabulary_request *request, mv_extension *e,
                               mv_error *error)
{
    if (request->stored)
        return parse(e, request->stored, request->source ? request->source : "the run's vocabulary",
                     error);
    if (request->path) {
        MV_TRY(read_file(e, request->path, error));
    } else {
        MV_TRY(add_all_sensors(&e->vocabulary, &e->plugins, request->is_hybrid, error));
        add_usual_actions(&e->vocabulary);
        if (request->is_hybrid)
            add_usual_plans(&e->vocabulary);
        e->vocabulary.most_conditions_win = request->most_conditions_win;
        e->vocabulary.has_moves = true;
    }
    MV_TRY(filter(e, request->sensors, true, error));
    return filter(e, request->without_sensors, false, error);
}

mv_status mv_vocabulary_load(const mv_vocabulary_request *request, const mv_encoding **encoding,
                             mv_error *error)
{
    mv_extension *e;
    const mv_status status = mv_extension_new(request->plugins, &e, error);
    return mv_extension_hand_over(
        e, status == MV_OK ? mv_vocabulary_fulfil(request, e, error) : status, encoding, error);
}

mv_status mv_vocabulary_begin(const char *plugins, mv_extension **extension, mv_error *error)
{
    MV_TRY(mv_extension_new(plugins, extension, error));
    return add_all_sensors(&(*extension)->vocabulary, &(*extension)->plugins, true, error);
}

void mv_vocabulary_narrow(mv_reflex_vocabulary *vocabulary, bool is_hybrid, bool has_outlook,
                          uint8_t *numbers)
{
    mv_reflex_vocabulary *v = vocabulary;
    const int count = v->sensor_count;
    v->sensor_count = 0;
    for (int i = 0; i < count; i++) {
        const int origin = v->origins[i].built_in;
        if (mv_sensor_is_planners(origin) ? !is_hybrid
                                          : origin >= MV_HYBRID_SENSORS && !has_outlook)
            continue;
        numbers[i] = (uint8_t)v->sensor_count;
        v->sensors[v->sensor_count] = v->sensors[i];
        v->origins[v->sensor_count++] = v->origins[i];
    }
    add_usual_actions(v);
    if (is_hybrid)
        add_usual_plans(v);
}

const char *mv_vocabulary_text(const mv_encoding *encoding)
{
    return encoding->extension->recipe;
}

mv_status mv_encoding_from_recipe(const char *recipe, size_t size, const mv_encoding **encoding,
                                  mv_error *error)
{
    mv_extension *e;
    mv_status status = mv_extension_new(NULL, &e, error);
    for (const char *line = recipe;
         status == MV_OK && (line += strlen(line) + 1) < recipe + size;) {
        char *space;
        const uint64_t hash = strtoull(line, &space, 16);
        status = mv_plugins_add(&e->plugins, space + 1, &hash, error);
    }
    if (status == MV_OK && !mv_extension_take_agent(e, recipe))
        status = parse(e, recipe, "the vocabulary", error);
    return mv_extension_hand_over(e, status, encoding, error);
}
