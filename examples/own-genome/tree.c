/* A genome of your own: a decision tree, four questions deep.
 *
 *     cc -shared -fPIC tree.c $(pkg-config --cflags marevo) -o tree.so
 *     mpirun marevo evolve --genome tree --plugin tree.so --out tree.h5
 *     marevo rules tree.h5 --plugin tree.so
 */
#include <marevo/plugin.h>

enum { DEPTH = 4, LEAVES = 1 << DEPTH, QUESTIONS = LEAVES - 1 };

/* Node N asks whether a reading is at most its sensor's least plus `limit`. If so, node 2N + 1 is
 * next, and if not, 2N + 2. The nodes from QUESTIONS on are the leaves. */
typedef struct tree {
    uint8_t sensor[QUESTIONS], limit[QUESTIONS], action[LEAVES];
} tree;

static size_t size(const mv_policy_context *context)
{
    (void)context;
    return sizeof(tree);
}

static int span_of(const mv_policy_context *context, int sensor)
{
    return context->sensors[sensor].most - context->sensors[sensor].least;
}

static void draw_node(const mv_policy_context *context, tree *t, int node, mv_rng *rng)
{
    if (node >= QUESTIONS) {
        t->action[node - QUESTIONS] = (uint8_t)mv_rng_below(rng, context->action_count);
        return;
    }
    t->sensor[node] = (uint8_t)mv_rng_below(rng, context->sensor_count);
    t->limit[node] = (uint8_t)mv_rng_below(rng, span_of(context, t->sensor[node]));
}

static void draw(const mv_policy_context *context, void *genome, mv_rng *rng)
{
    for (int node = 0; node < QUESTIONS + LEAVES; node++)
        draw_node(context, genome, node, rng);
}

/* A node is drawn anew; or, half the time, a question's limit moves a little. */
static void mutate(const mv_policy_context *context, void *genome, double rate, mv_rng *rng)
{
    tree *t = genome;
    for (int node = 0; node < QUESTIONS + LEAVES; node++) {
        if (!mv_rng_chance(rng, rate))
            continue;
        if (node >= QUESTIONS || mv_rng_chance(rng, 0.5)) {
            draw_node(context, t, node, rng);
            continue;
        }
        const int limit = t->limit[node] + mv_rng_below(rng, 17) - 8;
        if (limit >= 0 && limit < span_of(context, t->sensor[node]))
            t->limit[node] = (uint8_t)limit;
    }
}

/* Takes a subtree from the same place in the mate. */
static void cross(const mv_policy_context *context, void *genome, const void *mate, mv_rng *rng)
{
    (void)context;
    tree *t = genome;
    const tree *other = mate;
    int first = 1 + mv_rng_below(rng, QUESTIONS - 1), count = 1;
    for (; first < QUESTIONS; first = 2 * first + 1, count *= 2) {
        for (int node = first; node < first + count; node++) {
            t->sensor[node] = other->sensor[node];
            t->limit[node] = other->limit[node];
        }
    }
    for (int leaf = first - QUESTIONS; count > 0; leaf++, count--)
        t->action[leaf] = other->action[leaf];
}

static int choose(const mv_policy_context *context, const void *genome, void *memory,
                  const int *readings)
{
    (void)memory;
    const tree *t = genome;
    int node = 0;
    while (node < QUESTIONS) {
        const int sensor = t->sensor[node];
        node = 2 * node +
               (readings[sensor] <= context->sensors[sensor].least + t->limit[node] ? 1 : 2);
    }
    return t->action[node - QUESTIONS];
}

static const char *check(const mv_policy_context *context, const void *genome)
{
    const tree *t = genome;
    for (int node = 0; node < QUESTIONS; node++)
        if (t->sensor[node] >= context->sensor_count)
            return "a question is about a sensor that the vocabulary lacks";
    for (int leaf = 0; leaf < LEAVES; leaf++)
        if (t->action[leaf] >= context->action_count)
            return "a leaf has an action that the vocabulary lacks";
    return NULL;
}

// NOLINTNEXTLINE(misc-no-recursion): it goes only DEPTH deep
static void print_node(const mv_policy_context *context, const tree *t, int node, int indent,
                       FILE *file)
{
    if (node >= QUESTIONS) {
        fprintf(file, "%*s%s\n", indent, "", context->actions[t->action[node - QUESTIONS]]);
        return;
    }
    const mv_sensor *sensor = &context->sensors[t->sensor[node]];
    fprintf(file, "%*sif %s <= %d\n", indent, "", sensor->name, sensor->least + t->limit[node]);
    print_node(context, t, 2 * node + 1, indent + 2, file);
    fprintf(file, "%*selse\n", indent, "");
    print_node(context, t, 2 * node + 2, indent + 2, file);
}

static void print(const mv_policy_context *context, const void *genome, FILE *file)
{
    print_node(context, genome, 0, 0, file);
}

static const mv_genome_type genomes[] = {{
    .name = "tree",
    .size = size,
    .draw = draw,
    .mutate = mutate,
    .choose = choose,
    .cross = cross,
    .check = check,
    .print = print,
}};

const mv_plugin marevo_plugin = {MV_PLUGIN_VERSION, .genome_count = 1, .genomes = genomes};
