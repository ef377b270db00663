/* An mv_genome_type as an encoding's table of operations. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "genome/extension.h"
#include "genome/operators.h"
#include "genome/reflex/body.h"

static const mv_policy *policy_of(const mv_encoding *encoding)
{
    return &encoding->extension->policy;
}

/* The genome's own memory follows the body's. */
typedef struct player {
    const mv_policy *policy;
    size_t own_memory_at;
    mv_reflex_body body;
    int action;
    alignas(max_align_t) char genome[];
} player;

static mv_keys decide(void *self, void *memory, const mv_observation *seen)
{
    player *p = self;
    const mv_reflex_vocabulary *v = p->body.vocabulary;
    mv_body_update(&p->body, memory, seen);
    const mv_readings *all = mv_body_read_all(&p->body);
    int readings[MV_MAX_SENSORS];
    for (int i = 0; i < v->sensor_count; i++)
        readings[i] = all->of[i] + v->sensors[i].least;
    const int chosen = p->policy->type->choose(&p->policy->context, p->genome,
                                               (char *)memory + p->own_memory_at, readings);
    if (MV_RARELY(chosen < 0 || chosen >= v->action_count)) {
        mv_error error;
        mv_error_set(&error, "genome %s chose action %d, but there are only 0 to %d",
                     p->policy->name, chosen, v->action_count - 1);
        mv_observation_fail(seen, error.message);
        return 0;
    }
    p->action = v->actions[chosen];
    return mv_body_press(memory, seen, p->action);
}

static mv_status check(const mv_genome *genome, mv_error *error)
{
    const mv_policy *p = policy_of(genome->encoding);
    for (int i = 0; p->is_floats && i < genome->rows; i++) {
        float weight;
        memcpy(&weight, genome->genes + (size_t)i * sizeof weight, sizeof weight);
        if (!isfinite(weight))
            return MV_REFUSE(error, "weight %d is not finite", i);
    }
    const char *fault =
        p->type && p->type->check ? p->type->check(&p->context, genome->genes) : NULL;
    return fault ? MV_REFUSE(error, "not a valid %s: %s", p->name, fault) : MV_OK;
}

static mv_status make(const mv_genome *genome, mv_agent *agent, mv_error *error)
{
    MV_TRY(mv_encoding_check_playable(genome->encoding, error));
    const mv_reflex_vocabulary *v = mv_encoding_senses(genome->encoding);
    const size_t size = mv_genome_size(genome->encoding, genome->rows);
    player *p = malloc(sizeof *p + size);
    if (!p)
        return MV_NO_MEMORY(error);
    *p = (player){policy_of(genome->encoding), mv_body_memory_size(v)};
    mv_body_init(&p->body, v);
    memcpy(p->genome, genome->genes, size);
    /* A plug-in's own operators may have made it, and nothing has checked it since. */
    if (check(&(mv_genome){genome->encoding, genome->rows, (mv_gene *)p->genome}, error) != MV_OK) {
        free(p);
        return MV_BAD_INPUT;
    }
    *agent = (mv_agent){decide, p, p->own_memory_at + p->policy->type->memory_size,
                        mv_body_is_timeless(v)};
    return MV_OK;
}

static void explain(const void *self, const void *memory, mv_decision_trace *trace)
{
    (void)memory;
    const player *p = self;
    trace->condition_count = p->body.vocabulary->sensor_count;
    trace->readings = p->body.readings;
    trace->action = p->action;
}

static mv_rng rng_from(const gsl_rng *rng)
{
    const uint64_t high = gsl_rng_get(rng);
    return (mv_rng){high << 32 | gsl_rng_get(rng)};
}

static void randomise(const mv_genome *genome, const mv_variation *variation, const gsl_rng *rng)
{
    (void)variation;
    const mv_policy *p = policy_of(genome->encoding);
    mv_rng own = rng_from(rng);
    memset(genome->genes, 0, mv_genome_size(genome->encoding, genome->rows));
    p->type->draw(&p->context, genome->genes, &own);
}

/* An operator is noted only if it changed the child, which its hash tells. */
static void vary(const mv_offspring *offspring, const mv_variation *variation, const gsl_rng *rng)
{
    const mv_policy *p = policy_of(offspring->encoding);
    const size_t size = mv_genome_size(offspring->encoding, offspring->rows);
    for (int child = 0; child < offspring->count; child++) {
        mv_gene *genes = offspring->children + (size_t)child * size;
        mv_rng own = rng_from(rng);
        if (p->type->cross && mv_rng_chance(&own, variation->crossover)) {
            p->type->cross(&p->context, genes,
                           offspring->parents + (size_t)offspring->mate_of[child] * size, &own);
            mv_note_crossover(offspring, child, offspring->mate_of, child);
        }
        const uint64_t before = mv_hash_bytes(0, genes, size);
        if (variation->mutation > 0)
            p->type->mutate(&p->context, genes, variation->mutation, &own);
        if (mv_hash_bytes(0, genes, size) != before)
            mv_note_operator(offspring, child, MV_BY_MUTATION);
    }
}

static bool have_same_vocabulary(const mv_reflex_vocabulary *a, const mv_reflex_vocabulary *b)
{
    bool same = a->sensor_count == b->sensor_count && a->action_count == b->action_count &&
                memcmp(a->actions, b->actions, (size_t)a->action_count * sizeof *a->actions) == 0;
    for (int i = 0; same && i < a->sensor_count; i++)
        same = strcmp(a->sensors[i].name, b->sensors[i].name) == 0 &&
               a->sensors[i].least == b->sensors[i].least &&
               a->sensors[i].most == b->sensors[i].most &&
               (a->origins[i].built_in != MV_DEFINED ||
                strcmp(a->sensors[i].sentence, b->sensors[i].sentence) == 0);
    return same;
}

static mv_status fit(const mv_genome *from, const mv_genome *to, mv_error *error)
{
    const mv_policy *a = policy_of(from->encoding), *b = policy_of(to->encoding);
    if (strcmp(a->name, b->name) != 0)
        return MV_REFUSE(error, "it is %s, but --genome is %s", a->name, b->name);
    if (!have_same_vocabulary(mv_encoding_senses(from->encoding), mv_encoding_senses(to->encoding)))
        return MV_REFUSE(error, "it has other sensors or actions than the vocabulary");
    if (memcmp(a->context.layers, b->context.layers, sizeof a->context.layers) != 0)
        return MV_REFUSE(error, "it has other layers than --layers");
    const size_t size = mv_genome_size(to->encoding, to->rows);
    if (mv_genome_size(from->encoding, from->rows) != size)
        return MV_REFUSE(error, "it has %zu bytes, but genome %s has %zu",
                         mv_genome_size(from->encoding, from->rows), b->name, size);
    memcpy(to->genes, from->genes, size);
    return mv_genome_check(to, error);
}

static const char *column_name(const mv_encoding *encoding, int column)
{
    static const char *const names[sizeof(float)] = {"byte_0", "byte_1", "byte_2", "byte_3"};
    (void)encoding;
    return names[column];
}

/* A sweep also asks about a family, which has no vocabulary yet. */
static int value_count(const mv_encoding *encoding, int column)
{
    (void)column;
    return encoding->extension ? policy_of(encoding)->context.action_count : 1;
}

static const char *action_name(const mv_encoding *encoding, int action)
{
    return policy_of(encoding)->actions[action];
}

static unsigned uses(const mv_encoding *encoding)
{
    return MV_USES_SENSORS | MV_USES_VOCABULARY_FILE | (encoding->has_layers ? MV_USES_LAYERS : 0);
}

const mv_encoding_operations mv_policy_operations = {
    .make = make,
    .explain = explain,
    .column_name = column_name,
    .value_count = value_count,
    .action_name = action_name,
    .check = check,
    .operators = &(const mv_operators){randomise, vary},
    .uses = uses,
    .write = mv_policy_write,
    .file_ending = ".genome",
    .fit = fit,
    .is_opaque = true,
};

const mv_encoding mv_plugin_encoding = {
    .name = "plug-in", .version = 1, .operations = &mv_policy_operations};
