/* A multilayer perceptron with rectified units. The action with the largest output is taken, and
 * the first among equals.
 *
 * A layer's weights are a row for each input and then a row of biases, with a column for each unit.
 * Each unit sums its inputs in order, and only + - * / are used, so every machine gets the same
 * bits. */
#include <math.h>
#include <string.h>

#include "base/util.h"
#include "genome/extension.h"

enum { INPUTS_OF_A_SENSOR = 2, WIDEST = MV_MAX_LAYER_SIZE };
_Static_assert(MV_MAX_SENSORS *INPUTS_OF_A_SENSOR <= WIDEST && MV_HYBRID_ACTIONS <= (int)WIDEST,
               "the first and the last layer fit too");

/* Layer 0 is the inputs, and the last is the outputs. */
static int width_of(const mv_policy_context *c, int layer)
{
    return layer == 0                ? INPUTS_OF_A_SENSOR * c->sensor_count
           : layer <= c->layer_count ? c->layers[layer - 1]
                                     : c->action_count;
}

static size_t weight_count(const mv_policy_context *c)
{
    size_t count = 0;
    for (int layer = 0; layer <= c->layer_count; layer++)
        count += (size_t)(width_of(c, layer) + 1) * (size_t)width_of(c, layer + 1);
    return count;
}

static size_t size(const mv_policy_context *c)
{
    return weight_count(c) * sizeof(float);
}

/* The outputs start close together, so that a little noise tries every action. */
static void draw(const mv_policy_context *c, void *genome, mv_rng *rng)
{
    float *weight = genome;
    for (int layer = 0; layer <= c->layer_count; layer++) {
        const int inputs = width_of(c, layer), units = width_of(c, layer + 1);
        const float scale = (layer < c->layer_count ? 1 : 0.1F) / sqrtf((float)inputs);
        for (int i = 0; i < inputs * units; i++)
            *weight++ = scale * mv_rng_normal(rng);
        weight += units;
    }
}

static void mutate(const mv_policy_context *c, void *genome, double rate, mv_rng *rng)
{
    float *weights = genome;
    for (size_t i = 0, count = weight_count(c); i < count; i++)
        if (mv_rng_chance(rng, rate))
            weights[i] += 0.3F * mv_rng_normal(rng);
}

static void cross(const mv_policy_context *c, void *genome, const void *mate, mv_rng *rng)
{
    for (size_t i = 0, count = weight_count(c); i < count; i++)
        if (mv_rng_below(rng, 2))
            ((float *)genome)[i] = ((const float *)mate)[i];
}

/* Each reading goes in twice: scaled, and squashed so that values near 0 are far apart. Both count
 * down from the largest reading, which for a distance means that nothing is in view. So a hazard's
 * weights act only while it is there. */
static void encode(const mv_policy_context *c, const int *readings, float *restrict inputs)
{
    const int count = c->sensor_count;
    int leasts[MV_MAX_SENSORS], mosts[MV_MAX_SENSORS]; /* side by side, for vector division */
    for (int i = 0; i < count; i++)
        leasts[i] = c->sensors[i].least, mosts[i] = c->sensors[i].most;
    for (int i = 0; i < count; i++) {
        const float value = (float)readings[i], most = (float)mosts[i];
        const float span = most - (float)leasts[i], knee = span / 8;
        inputs[i] = (most - value) / span;
        inputs[count + i] = most / (fabsf(most) + knee) - value / (fabsf(value) + knee);
    }
}

enum { LANES = 4, MOST_VECTORS = 8 };
typedef float lanes __attribute__((vector_size(LANES * sizeof(float))));

/* The sums of `vectors` x LANES units in a row. A constant lets them stay in registers. */
MV_INLINE void sum_units(const float *weights, const float *in, int inputs, int units, int vectors,
                         float *out)
{
    lanes sums[MOST_VECTORS], row;
#pragma GCC unroll 8
    for (int v = 0; v < vectors; v++)
        memcpy(&sums[v], weights + (size_t)inputs * (size_t)units + (size_t)v * LANES, sizeof row);
#pragma GCC unroll 2
    for (int i = 0; i < inputs; i++, weights += units) {
#pragma GCC unroll 8
        for (int v = 0; v < vectors; v++) {
            memcpy(&row, weights + (size_t)v * LANES, sizeof row);
            sums[v] += row * in[i];
        }
    }
#pragma GCC unroll 8
    for (int v = 0; v < vectors; v++)
        memcpy(out + (size_t)v * LANES, &sums[v], sizeof row);
}

// NOLINTBEGIN(clang-analyzer-core.UndefinedBinaryOperatorResult): a layer fills the next's inputs
static void apply_layer(const float *weights, const float *in, int inputs, int units, float *out)
{
    int unit = 0;
    for (; unit + 32 <= units; unit += 32)
        sum_units(weights + unit, in, inputs, units, 8, out + unit);
    for (; unit + 16 <= units; unit += 16)
        sum_units(weights + unit, in, inputs, units, 4, out + unit);
    for (; unit + 4 <= units; unit += 4)
        sum_units(weights + unit, in, inputs, units, 1, out + unit);
    for (; unit < units; unit++) {
        float sum = weights[inputs * units + unit];
        for (int i = 0; i < inputs; i++)
            sum += weights[i * units + unit] * in[i];
        out[unit] = sum;
    }
}

static int choose(const mv_policy_context *c, const void *genome, void *memory, const int *readings)
{
    (void)memory;
    const float *weights = genome;
    float values[2][WIDEST], *out = values[0];
    encode(c, readings, out);
    for (int layer = 0; layer <= c->layer_count; layer++) {
        const int inputs = width_of(c, layer), units = width_of(c, layer + 1);
        out = values[(layer + 1) % 2];
        apply_layer(weights, values[layer % 2], inputs, units, out);
        weights += (size_t)(inputs + 1) * (size_t)units;
        if (layer == c->layer_count)
            break;
        for (int i = 0; i < units; i++)
            out[i] = out[i] > 0 ? out[i] : 0;
    }
    int best = 0;
    for (int i = 1; i < c->action_count; i++)
        best = out[i] > out[best] ? i : best;
    return best;
}
// NOLINTEND(clang-analyzer-core.UndefinedBinaryOperatorResult)

static void print(const mv_policy_context *c, const void *genome, FILE *file)
{
    (void)genome;
    fprintf(file, "A network of %d", width_of(c, 0));
    for (int layer = 0; layer <= c->layer_count; layer++)
        fprintf(file, " x %d", width_of(c, layer + 1));
    fprintf(file, " units, with %zu weights.\n", weight_count(c));
}

/* A search does far better on inputs with a mean of 0 and a deviation of 1 (the "virtual batch
 * normalization" of Salimans and others). Without that, the first thing that it learns is a wide
 * margin for one action, which no noise then overcomes. The statistics are each input's mean, and
 * then one over its deviation. A first layer of one unit has no room for them, and goes without. */
static void measure(const mv_encoding *encoding, const mv_readings *steps, int count,
                    float *statistics)
{
    const double least_deviation = 0.1;
    const mv_policy_context *c = &encoding->extension->policy.context;
    const int inputs = width_of(c, 0);
    double sums[WIDEST] = {0}, squares[WIDEST] = {0};
    for (const mv_readings *step = steps; step < steps + count; step++) {
        int readings[MV_MAX_SENSORS];
        float values[WIDEST] = {0};
        for (int i = 0; i < c->sensor_count; i++)
            readings[i] = step->of[i] + c->sensors[i].least;
        encode(c, readings, values);
        for (int i = 0; i < inputs; i++) {
            sums[i] += values[i];
            squares[i] += (double)values[i] * values[i];
        }
    }
    for (int i = 0; width_of(c, 1) > 1 && i < inputs; i++) {
        const double mean = sums[i] / mv_max(count, 1);
        const double variance = squares[i] / mv_max(count, 1) - mean * mean;
        statistics[i] = (float)mean;
        statistics[inputs + i] =
            (float)(1 / sqrt(fmax(variance, least_deviation * least_deviation)));
    }
}

/* The standardising is folded into the first layer, so the genome stays a plain network. */
static void apply(const mv_encoding *encoding, const float *statistics, float *step)
{
    const mv_policy_context *c = &encoding->extension->policy.context;
    const int inputs = width_of(c, 0), units = width_of(c, 1);
    float *biases = step + (size_t)inputs * (size_t)units;
    for (int i = 0; units > 1 && i < inputs; i++, step += units) {
        for (int unit = 0; unit < units; unit++) {
            step[unit] *= statistics[inputs + i];
            biases[unit] -= step[unit] * statistics[i];
        }
    }
}

static const mv_genome_type type = {"network", size,  draw,           mutate,
                                    choose,    cross, .print = print, .is_floats = true};

const mv_encoding mv_network_encoding = {
    .name = "network",
    .version = 1,
    .columns = sizeof(float),
    .operations = &mv_policy_operations,
    .type = &type,
    .is_floats = true,
    .has_layers = true,
    .calibration = &(const mv_calibration){measure, apply},
};
