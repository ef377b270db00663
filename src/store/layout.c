#include "store/layout.h"

const char *const mv_dimension_names[MV_DIMENSIONS] = {
    [MV_D_GENERATION] = "generation",
    [MV_D_SEED] = "seed",
    [MV_D_INDIVIDUAL] = "individual",
    [MV_D_PARENT] = "parent",
    [MV_D_RULE] = "rule",
    [MV_D_COLUMN] = "column",
    [MV_D_ACTION] = "action",
    [MV_D_LEVEL] = "level",
    [MV_D_ENDING] = "ending",
    [MV_D_TEST_SEED] = "test_seed",
    [MV_D_INITIAL_GENOME] = "founder",
    [MV_D_START] = (MV_PROVENANCE_GROUP "/start"),
    [MV_D_MEASURE] = "measure",
};

// clang-format off
#define ROW(member) offsetof(mv_generation, member)
#define G MV_D_GENERATION
#define GENES MV_D_RULE, MV_D_COLUMN
#define EPISODES MV_D_SEED, MV_D_LEVEL

enum { FIRST_STATE_FIELD = 25 };

static const mv_field common_rows[MV_ROW_FIELDS] = {
    {"best", MV_F64, {G}, ROW(best), "best fitness"},
    {"mean", MV_F64, {G}, ROW(mean), "mean fitness"},
    {"median", MV_F64, {G}, ROW(median), "median fitness"},
    {"worst", MV_F64, {G}, ROW(worst), "worst fitness"},
    {"sd", MV_F64, {G}, ROW(sd), "sample standard deviation of fitness"},
    {"validation", MV_F64, {G}, ROW(validation), "mean fitness of the best on the validation seeds"},
    {"diversity", MV_F64, {G}, ROW(diversity), "share of genes in which two individuals differ"},
    {"evaluations", MV_I64, {G}, ROW(evaluations), "individuals times seeds played so far"},
    {"steps", MV_I64, {G}, ROW(steps), "game steps in the generation's episodes"},
    {"level_seed", MV_I32, {G, MV_D_SEED}, ROW(level_seeds), "level seed"},
    {"fitness", MV_F64, {G, MV_D_INDIVIDUAL}, ROW(fitness), "fitness"},
    {"bred_from", MV_I32, {G, MV_D_INDIVIDUAL}, ROW(bred_from), "parent in the previous generation"},
    {"population", MV_I8, {G, MV_D_INDIVIDUAL, GENES}, ROW(population), "every genome", MV_HAS_POPULATION},
    {"parent_index", MV_I32, {G, MV_D_PARENT}, ROW(parent_index), "individual that the parent is"},
    {"parents", MV_I8, {G, MV_D_PARENT, GENES}, ROW(parents), "genomes kept to breed from"},
    {"best_fitness", MV_F64, {G, EPISODES}, ROW(best_fitness), "the best individual's fitness"},
    {"best_distance", MV_F32, {G, EPISODES}, ROW(best_distance), "the best individual's distance"},
    {"best_ending", MV_I8, {G, EPISODES}, ROW(best_ending), "the best individual's ending"},
    {"endings", MV_I32, {G, MV_D_LEVEL, MV_D_ENDING}, ROW(endings), "episodes that ended so"},
    {"behaviour_diversity", MV_F64, {G}, ROW(behaviour_diversity), "chance that two individuals end an episode in different cells", MV_HAS_BIRTHS},
    {"mate", MV_I32, {G, MV_D_INDIVIDUAL}, ROW(mate), "parent that it was crossed with", MV_HAS_BIRTHS},
    {"operators", MV_I8, {G, MV_D_INDIVIDUAL}, ROW(operators), "1 mutation, 2 crossover, 4 reordering, 8 swaps, 16 race, 32 migration", MV_HAS_BIRTHS},
    {"scores", MV_F64, {G, MV_D_INDIVIDUAL, EPISODES}, ROW(scores), "fitness in each episode", MV_HAS_SCORES},
    {"measures", MV_F64, {G, MV_D_INDIVIDUAL, MV_D_MEASURE}, ROW(measures), "objectives, or means of score and descriptors", MV_HAS_MEASURES},
    {"rank", MV_I32, {G, MV_D_INDIVIDUAL}, ROW(rank), "front, or place in the cell, from 0", MV_HAS_MEASURES},
        [FIRST_STATE_FIELD + MV_MOST_STATE_ARRAYS] =
    {"episode_seed", MV_I32, {G, EPISODES}, ROW(episode_seed), "level seed of each episode", MV_HAS_PICKS},
    {"stage", MV_I32, {G}, ROW(stage), "stage of the curriculum", MV_HAS_PICKS},
    {MV_PROVENANCE_GROUP "/seconds", MV_F64, {G}, ROW(seconds), "wall time"},
    {MV_PROVENANCE_GROUP "/steps_skipped", MV_I64, {G}, ROW(steps_skipped), "steps not simulated"},
    {MV_PROVENANCE_GROUP "/champion_so_far", MV_I32, {G}, ROW(champion), "generation whose best is the champion so far", MV_HAS_CHAMPION_SO_FAR},
};

#define START(member, type, description) \
    {MV_PROVENANCE_GROUP "/" #member, type, {MV_D_START}, offsetof(mv_provenance, member), description}

const mv_field mv_start_fields[MV_START_FIELDS] = {
    START(first_generation, MV_I32, "generations done before this start"),
    START(ranks, MV_I32, "MPI ranks"),
    START(started, MV_STRING, "time, in UTC"),
    START(version, MV_STRING, "marevo's version"),
    START(commit, MV_STRING, "marevo's commit"),
    START(compiler, MV_STRING, "compiler"),
    START(libraries, MV_STRING, "versions of MPI, HDF5 and GSL"),
    START(hosts, MV_STRING, "host names"),
    START(slurm_job, MV_STRING, "SLURM job"),
    START(command, MV_STRING, "command line"),
    {MV_PROVENANCE_GROUP "/search_version", MV_I32, {MV_D_START}, offsetof(mv_provenance, search_version), "rises when the strategy comes to breed otherwise", MV_HAS_SEARCH_VERSION},
};

const mv_field mv_single_fields[MV_SINGLE_FIELDS] = {
    [MV_F_CHECKSUM] = {"checksum", MV_I64, {G}, 0, "hash of the generation's results"},
    [MV_F_SECOND_CHECKSUM] = {"second_checksum", MV_I64, {G}, 0, "hash of the results that checksum leaves out", MV_HAS_BIRTHS},
    [MV_F_GENERATIONS_DONE] = {"generations_done", MV_I32, {0}, 0, "complete rows"},
    [MV_F_FINISHED] = {"finished", MV_I8, {0}, 0, "1 once the champion is stored"},
    [MV_F_CHAMPION] = {"champion", MV_I8, {GENES}, 0, "the champion's genome"},
    [MV_F_CHAMPION_GENERATION] = {"champion_generation", MV_I32, {0}, 0, "whose best it was"},
    [MV_F_CHAMPION_VALIDATION] = {"champion_validation", MV_F64, {0}, 0, "its validation score"},
    [MV_F_CHAMPION_TEST] = {"champion_test", MV_F64, {MV_D_TEST_SEED}, 0, "its test fitness"},
    [MV_F_DIFFICULTY] = {"difficulty", MV_I32, {MV_D_LEVEL}, 0, "difficulty"},
    [MV_F_TYPE] = {"type", MV_I32, {MV_D_LEVEL}, 0, "0 overground, 1 underground, 2 castle"},
    [MV_F_INITIAL_GENOMES] = {"founders", MV_I8, {MV_D_INITIAL_GENOME, GENES}, 0, "genomes started from"},
    [MV_F_OPTIONS_CHECKSUM] = {"options_checksum", MV_I64, {0}, 0, "hash of the options and founders"},
    [MV_F_CHAMPION_CHECKSUM] = {"champion_checksum", MV_I64, {0}, 0, "hash of the champion's datasets"},
    [MV_F_MEMBER_VALIDATION] = {"member_validation", MV_F64, {MV_D_PARENT}, 0, "each last member's validation score", MV_HAS_VALIDATED_MEMBERS},
    [MV_F_MEMBER_MEASURES] = {"member_measures", MV_F64, {MV_D_PARENT, MV_D_MEASURE}, 0, "its objectives on the validation seeds", MV_HAS_VALIDATED_MEMBERS},
    [MV_F_MEMBER_IS_ON_FRONT] = {"member_is_on_front", MV_I8, {MV_D_PARENT}, 0, "1 if no member dominates it there", MV_HAS_VALIDATED_MEMBERS},
    [MV_F_CHAMPION_TEXT] = {MV_PROVENANCE_GROUP "/champion_text", MV_STRING, {0}, 0, "the champion's rule file", MV_HAS_CHAMPION_TEXT},
};
// clang-format on

unsigned mv_sizes_name_rows(mv_sizes *sizes, const mv_strategy *strategy)
{
    static const mv_h5_type types[] = {
        [MV_OF_INT32] = MV_I32, [MV_OF_FLOAT] = MV_F32, [MV_OF_DOUBLE] = MV_F64};
    unsigned parts = 0;
    memcpy(sizes->rows, common_rows, sizeof common_rows);
    for (int i = 0; i < MV_MOST_STATE_ARRAYS; i++) {
        const mv_state_array *array = &strategy->state[i];
        sizes->rows[FIRST_STATE_FIELD + i] =
            (mv_field){array->name,
                       types[array->type],
                       {G, array->length == MV_BY_ROW ? MV_D_RULE : MV_D_INDIVIDUAL},
                       ROW(state) + (size_t)i * sizeof(void *),
                       array->description,
                       (unsigned)MV_HAS_STATE << i};
        parts |= array->name ? (unsigned)MV_HAS_STATE << i : 0;
    }
    return parts;
}

int64_t mv_champion_checksum(const mv_champion *champion, size_t genome_size)
{
    uint64_t hash = mv_hash_bytes((uint64_t)champion->generation, champion->genes, genome_size);
    hash = mv_hash_bytes(hash, &champion->validation, sizeof champion->validation);
    hash = mv_hash_bytes(hash, champion->test, (size_t)champion->test_count * sizeof(double));
    const mv_members *m = &champion->members;
    if (m->count > 0) {
        const size_t count = (size_t)m->count;
        hash = mv_hash_bytes(hash, m->validation, count * sizeof(double));
        hash = mv_hash_bytes(hash, m->measures, count * (size_t)m->measure_count * sizeof(double));
        hash = mv_hash_bytes(hash, m->is_on_front, count);
    }
    return (int64_t)hash;
}

mv_h5_extent mv_field_extent(const mv_field *field, const mv_sizes *sizes)
{
    mv_h5_extent extent = {0};
    for (; extent.rank < MV_H5_MAX_RANK && field->dimensions[extent.rank]; extent.rank++)
        extent.sizes[extent.rank] = (hsize_t)sizes->of[field->dimensions[extent.rank]];
    return extent;
}

size_t mv_field_row_size(const mv_field *field, const mv_sizes *sizes)
{
    const mv_h5_extent extent = mv_field_extent(field, sizes);
    size_t size = mv_h5_type_size(field->type);
    for (int i = 1; i < extent.rank; i++)
        size *= extent.sizes[i];
    return size;
}

bool mv_field_is_present(const mv_field *field, const mv_sizes *sizes)
{
    return !(field->part & ~sizes->parts) &&
           (!field->dimensions[0] || sizes->of[field->dimensions[0]] > 0);
}

bool mv_field_is_provenance(const mv_field *field)
{
    return strchr(field->name, '/') != NULL;
}

bool mv_field_has_second_checksum(const mv_field *field)
{
    return (field->part & ~MV_HAS_POPULATION) && !mv_field_is_provenance(field);
}
