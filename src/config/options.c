#include "config/options.h"

#include "base/text.h"
#include "config/settings.h"
#include "genome/registry.h"
#include "genome/rule_set.h"

static const char *genome_name(int index)
{
    const mv_encoding *encoding = mv_encodings[index];
    return encoding && mv_operators_of(encoding) ? encoding->name : NULL;
}

static const char *strategy_name(int index)
{
    return mv_strategies[index].name;
}

static const char *measure_name(int index)
{
    return mv_measure_kinds[index].name;
}

static const char *level_type_name(int index)
{
    return index < MV_LEVEL_TYPES ? mv_level_type_name(index) : NULL;
}

// clang-format off
#define NAMES(...) .names = (const char *const[]){__VA_ARGS__, NULL}
#define LEVEL_TYPES .name_of = level_type_name, .least = 0, .most = MV_CASTLE
#define RANGE(from, to) .least = (from), .most = (to)
#define AT(member) .offset = offsetof(mv_settings, member)
#define EXPERIMENT(member) AT(experiment.member)
#define SUITE(member) AT(experiment.task.suite.member)
#define CHANCE(member) .type = TYPE_REAL, EXPERIMENT(variation.member), RANGE(0, 1), \
    .commands = BREEDING, .flags = STORED
#define WEIGHT(member) .type = TYPE_REAL, SUITE(weights.member), RANGE(-1e9, 1e9), \
    .commands = SCORING, .flags = STORED | OF_SUITE
#define PARAMETER(id, uses, name, argument, value, from, to, help) [OPT_##id] = {name, argument, help, \
    .type = TYPE_REAL, EXPERIMENT(parameters[MV_PARAMETER_##id]), RUNNING, STORED, uses, RANGE(from, to)},
#define STRATEGY_DEFAULT(strategy, option, value) {OPT_STRATEGY, strategy, option, value},

enum {
    RUNNING = FOR_EVOLVE | FOR_SWEEP | FOR_BENCH,
    BREEDING = RUNNING | FOR_LEARN,
    SCORING = BREEDING | FOR_EVALUATE | FOR_RULES | FOR_REPLAY | FOR_LOSSES,
    PLAYING = SCORING | FOR_TRACE,
    ANY_LEVEL = PLAYING | FOR_LEVEL,
    LEVEL_LIST = STORED | IS_LIST | IF_SET | NAMES_LEVELS,
};

const mv_option mv_options[OPTION_COUNT] = {
    [OPT_GENOME] = {"genome", NULL, "the kind of agent, which may be a plug-in's; or a vocabulary file for reflex rules", "What evolves",
        TYPE_GENOME, AT(genome), BREEDING | FOR_SENSORS, STORED, .name_of = genome_name},
    [OPT_SENSORS] = {"sensors", "LIST", "the only sensors that reflex rules or a network may use (all)",
        .type = TYPE_TEXT, AT(sensors), BREEDING | FOR_SENSORS, STORED | IS_LIST | IF_SET, MV_USES_SENSORS},
    [OPT_WITHOUT_SENSORS] = {"without-sensors", "LIST", "sensors that they may not use; 'outlook' stands for all of those (none)",
        .type = TYPE_TEXT, AT(without_sensors), BREEDING | FOR_SENSORS, STORED | IS_LIST | IF_SET, MV_USES_SENSORS},
    /* No command takes it: it is what the three above came to. */
    [OPT_VOCABULARY] = {"vocabulary",
        .type = TYPE_TEXT, AT(vocabulary), 0, STORED | IS_LIST, MV_USES_SENSORS},
    [OPT_VOCABULARY_FILE] = {"vocabulary-file", "FILE", "the sensors and actions of a network, or of a plug-in's genome (those of reflex)",
        .type = TYPE_TEXT, AT(vocabulary_file), BREEDING | FOR_SENSORS, STORED | IF_SET, MV_USES_VOCABULARY_FILE},
    [OPT_LAYERS] = {"layers", "LIST", "units in each hidden layer of a network; 0 for no such layer",
        .type = TYPE_INT_LIST, AT(layer_count), BREEDING, STORED | IS_LIST, MV_USES_LAYERS, RANGE(0, MV_MAX_LAYER_SIZE), MV_MAX_LAYERS},
    [OPT_RULES] = {"rules", "N", "rules in a rule set; for reflex or race, the most",
        .type = TYPE_INT, EXPERIMENT(task.rows), BREEDING, STORED, MV_USES_RULES, RANGE(1, MV_MAX_RULES)},
    [OPT_DONT_CARE] = {"dont-care", "P", "chance that a random rule ignores a condition",
        CHANCE(dont_care), MV_USES_DONT_CARE},
    [OPT_ALLOWED_KEYS] = {"allowed-keys", "KEYS", "the keys that a v1 rule or a table may press",
        .type = TYPE_KEYS, EXPERIMENT(variation.allowed_keys), BREEDING, STORED | IS_LIST, MV_USES_KEYS},
    [OPT_START_FROM] = {"start-from", "AGENTS",
        "put these in the first generation; a run file gives its latest parents",
        .type = TYPE_TEXT, AT(start_from), BREEDING, STORED | IS_LIST | IF_SET},

    [OPT_STRATEGY] = {"strategy", NULL, "who survives and breeds", "Selection",
        TYPE_CHOICE, AT(strategy), BREEDING, STORED, .name_of = strategy_name},
    [OPT_MU] = {"mu", "N", "parents; for roulette, tournament and lexicase, the elite; for race, lineages; for map-elites, places beyond the cells",
        .type = TYPE_INT, EXPERIMENT(mu), BREEDING, STORED, RANGE(1, MV_MAX_POPULATION)},
    [OPT_LAMBDA] = {"lambda", "N", "children; for race, the edits tried on a lineage's losses; for es, the episodes played with noise",
        .type = TYPE_INT, EXPERIMENT(lambda), BREEDING, STORED, RANGE(1, MV_MAX_POPULATION)},

    [OPT_RACE_LENGTH] = {"race-length", "CELLS", "races are run on levels cut to this length, unless --level-seeds or --levels fixes them",
        .type = TYPE_INT, EXPERIMENT(race_length), RUNNING, STORED, MV_USES_RACING, RANGE(80, MV_MAX_LENGTH)},
    [OPT_SIZE_PRICE] = {"size-price", "POINTS", "what each rule and each condition costs in a race",
        .type = TYPE_REAL, EXPERIMENT(size_price), RUNNING, STORED, MV_USES_RACING, RANGE(0, 1e9)},
    [OPT_NODE_PRICE] = {"node-price", "POINTS", "what a million nodes of search cost in a race",
        .type = TYPE_REAL, EXPERIMENT(node_price), RUNNING, STORED, MV_USES_RACING | MV_USES_PLANNER, RANGE(0, 1e9)},
    [OPT_TOURNAMENT_SIZE] = {"tournament-size", "N", "how many meet in a tournament",
        .type = TYPE_INT, EXPERIMENT(tournament_size), BREEDING, STORED, MV_USES_TOURNAMENTS, RANGE(1, 1000)},
    [OPT_EPSILON] = {"epsilon", "POINTS", "how far below an episode's best lexicase lets through; auto is the median absolute deviation",
        .type = TYPE_REAL, EXPERIMENT(epsilon), BREEDING, STORED, MV_USES_CASES, RANGE(0, 1e15), NAMES("auto")},
    [OPT_DOWNSAMPLE] = {"downsample", "P", "the share of a generation's episodes that lexicase plays",
        .type = TYPE_REAL, EXPERIMENT(downsample), RUNNING, STORED, MV_USES_CASES, RANGE(0.001, 1)},
    [OPT_OBJECTIVES] = {"objectives", "LIST", "of nsga2: 2 to 4 measures, each with :min or :max if not the usual",
        .type = TYPE_MEASURES, AT(objectives), BREEDING, STORED | IS_LIST, MV_USES_OBJECTIVES, .name_of = measure_name},
    [OPT_DESCRIPTORS] = {"descriptors", "LIST", "of map-elites: 1 to 4 measures, each with :LEAST..MOST if not the usual",
        .type = TYPE_MEASURES, AT(descriptors), BREEDING, STORED | IS_LIST, MV_USES_ARCHIVE, .name_of = measure_name},
    [OPT_BINS] = {"bins", "N", "along each descriptor; an archive may have 4096 cells",
        .type = TYPE_INT, EXPERIMENT(bins), BREEDING, STORED, MV_USES_ARCHIVE, RANGE(1, MV_MOST_CELLS)},
    MV_FOR_EACH_PARAMETER(PARAMETER)

    [OPT_ISLANDS] = {"islands", "N", "populations, each of the full size, that breed apart", "Islands",
        TYPE_INT, EXPERIMENT(islands), BREEDING, STORED | IF_SET, RANGE(1, 10000)},
    [OPT_TOPOLOGY] = {"topology", NULL, "migrants come from the island before, from all others, or from one drawn anew",
        .type = TYPE_CHOICE, EXPERIMENT(topology), BREEDING, STORED, MV_USES_ISLANDS, NAMES("ring", "complete", "random")},
    [OPT_MIGRATION_INTERVAL] = {"migration-interval", "N", "generations between migrations",
        .type = TYPE_INT, EXPERIMENT(migration_interval), BREEDING, STORED, MV_USES_ISLANDS, RANGE(1, MV_MAX_GENERATIONS)},
    [OPT_MIGRANTS] = {"migrants", "N", "that each island takes in",
        .type = TYPE_INT, EXPERIMENT(migrants), BREEDING, STORED, MV_USES_ISLANDS, RANGE(0, MV_MAX_POPULATION)},

    [OPT_CURRICULUM] = {"curriculum", "LIST", "the hardest difficulty of each stage before the suite itself (none)", "Curriculum",
        TYPE_INT_LIST, EXPERIMENT(curriculum.stage_count), RUNNING, STORED | IS_LIST | OPTIONAL | IF_SET | OF_GENERATOR,
        RANGE(0, MV_MAX_DIFFICULTY), MV_MAX_DIFFICULTIES},
    [OPT_STAGE_GENERATIONS] = {"stage-generations", "N", "that end a stage (50, or with --stage-score no limit)",
        .type = TYPE_INT, EXPERIMENT(curriculum.generations), RUNNING, STORED | OPTIONAL | IF_SET, MV_USES_STAGES, RANGE(1, MV_MAX_GENERATIONS)},
    [OPT_STAGE_SCORE] = {"stage-score", "POINTS", "a best fitness that ends a stage",
        .type = TYPE_REAL, EXPERIMENT(curriculum.score), RUNNING, STORED | OPTIONAL | IF_SET, MV_USES_STAGES, RANGE(-1e15, 1e15)},
    [OPT_KEEP_LOST] = {"keep-lost", "P", "chance that a level which the best lost is played again in the next generation",
        .type = TYPE_REAL, EXPERIMENT(curriculum.keep_lost), RUNNING, STORED | IF_SET, MV_USES_RATES, RANGE(0, 1)},

    [OPT_MUTATION] = {"mutation", "P", "chance that a condition, a table's entry or a weight changes",
        "Variation", CHANCE(mutation), MV_USES_RATES},
    [OPT_ACTION_MUTATION] = {"action-mutation", "P",
        "chance that an action, or each of its keys, changes (as --mutation)",
        CHANCE(action_mutation) | NO_DEFAULT, MV_USES_RULES | MV_USES_RATES},
    [OPT_CROSSOVER] = {"crossover", "P",
        "chance that a rule is swapped with another child's, or that another genome is crossed with its mate",
        CHANCE(crossover), MV_USES_RATES},
    [OPT_REORDER] = {"reorder", "P", "chance that a child's rules are shuffled",
        CHANCE(reorder), MV_USES_RULES | MV_USES_RATES},
    [OPT_SWAP_SHARE] = {"swap-share", "P", "share of the child tables that get swaps",
        CHANCE(swap_share), MV_USES_SWAPS},
    [OPT_SWAPS] = {"swaps", "N", "pairs of entries swapped in such a table",
        .type = TYPE_INT, EXPERIMENT(variation.swaps), BREEDING, STORED, MV_USES_SWAPS, RANGE(0, 10000)},

    [OPT_GENERATIONS] = {"generations", "N", "how many to run", "Budget",
        TYPE_INT, AT(generations), RUNNING, STORED | IS_BUDGET, RANGE(1, MV_MAX_GENERATIONS)},
    [OPT_EVALUATIONS] = {"evaluations", "N", "instead, as many generations as fit in N individuals x seeds",
        .type = TYPE_LONG, AT(evaluations), RUNNING, STORED | OPTIONAL | IF_SET | IS_BUDGET, RANGE(1, 1e15)},
    [OPT_STEPS] = {"steps", "N", "or until the generations have played N game steps",
        .type = TYPE_LONG, AT(steps), RUNNING, STORED | OPTIONAL | IF_SET | IS_BUDGET, RANGE(1, 1e15)},
    [OPT_VALIDATE_EVERY] = {"validate-every", "N",
        "evaluations between candidates for champion (25 generations; under --evaluations 1250; under --steps, 10 million steps)",
        .type = TYPE_LONG, EXPERIMENT(validate_every), RUNNING, STORED | OPTIONAL | IF_SET, RANGE(1, 1e15)},
    [OPT_MAX_TIME] = {"max-time", "TIME", "stop resumably after seconds, 90m, 12h or H:MM:SS",
        .type = TYPE_DURATION, AT(max_time), FOR_EVOLVE | FOR_SWEEP, OPTIONAL, RANGE(0.001, 1e9)},

    [OPT_SUITE] = {"suite", NULL, "defaults: REALM's 12 levels, or the article's one, by distance",
        "Levels", TYPE_CHOICE, AT(suite), PLAYING & ~FOR_LEARN, STORED | OF_SUITE, NAMES("paper", "article")},
    [OPT_EDITION] = {"edition", "YEAR", "of the benchmark: 2009 or 2010; or 2019, the Mario AI Framework, for text levels",
        .type = TYPE_INT, SUITE(edition), ANY_LEVEL | FOR_SERVE | FOR_JUDGE, STORED | OF_SUITE, RANGE(2009, 2019)},
    [OPT_DIFFICULTIES] = {"difficulties", "LIST", "each is played in each type",
        .type = TYPE_INT_LIST, SUITE(difficulty_count), SCORING, STORED | IS_LIST | OF_SUITE | OF_GENERATOR,
        RANGE(0, MV_MAX_DIFFICULTY), MV_MAX_DIFFICULTIES},
    [OPT_TYPES] = {"types", "LIST", "0 overground, 1 underground, 2 castle",
        .type = TYPE_INT_LIST, SUITE(type_count), SCORING, STORED | IS_LIST | OF_SUITE | OF_GENERATOR,
        .capacity = MV_LEVEL_TYPES, LEVEL_TYPES},
    [OPT_DIFFICULTY] = {"difficulty", "N", "of the level (the suite's first)",
        .type = TYPE_INT, AT(difficulty), FOR_LEVEL | FOR_TRACE, NO_DEFAULT | OF_GENERATOR, RANGE(0, MV_MAX_DIFFICULTY)},
    [OPT_TYPE] = {"type", "N", "0 overground, 1 underground, 2 castle (the suite's first)",
        .type = TYPE_INT, AT(type), FOR_LEVEL | FOR_TRACE, NO_DEFAULT | OF_GENERATOR, LEVEL_TYPES},
    [OPT_LENGTH] = {"length", "CELLS", "of a level",
        .type = TYPE_INT, SUITE(length), ANY_LEVEL, STORED | OF_SUITE | OF_GENERATOR, RANGE(MV_MIN_LENGTH, MV_MAX_LENGTH)},
    [OPT_TIME_LIMIT] = {"time-limit", "SECONDS", "in game seconds, of 15 steps, or in edition 2019 of 30 ms steps (length x 2 / 10; on text levels 100)",
        .type = TYPE_INT, SUITE(time_limit), ANY_LEVEL | FOR_JUDGE, STORED | OF_SUITE | NO_DEFAULT, RANGE(1, MV_MAX_TIME_LIMIT)},
    [OPT_MODE] = {"mode", "N", "Mario starts 0 small, 1 large, 2 fire; in edition 2019 the default is small",
        .type = TYPE_INT, SUITE(mode), ANY_LEVEL | FOR_JUDGE, STORED | OF_SUITE, RANGE(0, MV_FIRE), NAMES("small", "large", "fire")},
    [OPT_CREATURES] = {"creatures", "on|off", "off freezes all but Mario; in edition 2019 it leaves enemies out",
        .type = TYPE_SWITCH, SUITE(creatures), ANY_LEVEL | FOR_JUDGE, STORED | OF_SUITE},
    [OPT_SEEDS_PER_GENERATION] = {"seeds-per-generation", "N", "average fitness over this many level seeds, or text levels (1; 12 text levels)",
        .type = TYPE_INT, EXPERIMENT(seeds_per_generation), RUNNING, STORED | NO_DEFAULT, RANGE(1, 10000)},
    [OPT_LEVEL_SEEDS] = {"level-seeds", "SEEDS",
        "A..B, a comma list, a text file or a run file (a run draws them; rules takes the validation seeds, losses 250 from the first of those, evaluate the test seeds)",
        .type = TYPE_SEEDS, EXPERIMENT(level_seeds), RUNNING | FOR_EVALUATE | FOR_RULES | FOR_LOSSES, STORED | IS_LIST | NO_DEFAULT},
    [OPT_LEVEL_SEED] = {"level-seed", "N", "the seed that levels are generated from",
        .type = TYPE_INT, AT(level_seed), FOR_LEVEL | FOR_TRACE | FOR_REPLAY | FOR_LEARN, RANGE(INT32_MIN, INT32_MAX)},

    [OPT_LEVELS] = {"levels", "PATH", "play text levels instead: files, folders, or those of a run file. A level seed is then a place in this list",
        "Text levels", TYPE_TEXT, AT(levels[MV_TRAINING]), ANY_LEVEL | FOR_JUDGE, LEVEL_LIST | OF_SUITE},
    [OPT_VALIDATION_LEVELS] = {"validation-levels", "PATH", "that a champion is chosen on (the training levels)",
        .type = TYPE_TEXT, AT(levels[MV_VALIDATION]), RUNNING, LEVEL_LIST},
    [OPT_TEST_LEVELS] = {"test-levels", "PATH", "that it is reported on (none, and so no test score)",
        .type = TYPE_TEXT, AT(levels[MV_TEST]), RUNNING, LEVEL_LIST},
    [OPT_LEGEND] = {"legend", "PAIRS", "what the levels' own characters or tile numbers stand for, as in 0=X,1=S,2=-; or a file of such pairs",
        .type = TYPE_TEXT, AT(legend), ANY_LEVEL | FOR_JUDGE, STORED | IS_LIST | IF_SET},

    [OPT_WEIGHT_DISTANCE] = {"weight-distance", "W", "for each pixel", "Fitness", WEIGHT(distance)},
    [OPT_WEIGHT_WIN] = {"weight-win", "W", "for a win", WEIGHT(win)},
    [OPT_WEIGHT_MODE] = {"weight-mode", "W", "times the last mode", WEIGHT(mode)},
    [OPT_WEIGHT_TIME] = {"weight-time", "W", "for each game second left", WEIGHT(time_left)},
    [OPT_WEIGHT_DEATH] = {"weight-death", "W", "for each pixel of a level not won", WEIGHT(death)},
    [OPT_WEIGHT_KILLS] = {"weight-kills", "W", "for each kill", WEIGHT(kills)},
    [OPT_WEIGHT_STOMP_KILLS] = {"weight-stomp-kills", "W", "and on top, by stomp", WEIGHT(stomp_kills)},
    [OPT_WEIGHT_FIRE_KILLS] = {"weight-fire-kills", "W", "by fire", WEIGHT(fire_kills)},
    [OPT_WEIGHT_SHELL_KILLS] = {"weight-shell-kills", "W", "by shell", WEIGHT(shell_kills)},

    [OPT_REPEATS] = {"repeats", "N", "runs of each cell", "The sweep",
        TYPE_INT, AT(repeats), FOR_SWEEP, IS_LIST, RANGE(1, 100000)},
    [OPT_CELLS] = {"cells", "FILE", "a CSV file with a column for each option and a row for each cell",
        .type = TYPE_TEXT, AT(cells), FOR_SWEEP, IS_LIST},
    /* The release that began a sweep, whose defaults fill in what its options leave out. */
    [OPT_DEFAULTS] = {"defaults",
        .type = TYPE_CHOICE, AT(later_defaults), FOR_FILES, STORED | IS_LIST | OPTIONAL | OF_SWEEPS_ALONE, NAMES("0.1", "0.2", "0.3")},
    [OPT_SHARE] = {"share", "K/N", "do only the Kth of N shares of the runs, as one task of an array",
        .type = TYPE_TEXT, AT(share), FOR_SWEEP},
    [OPT_DRY_RUN] = {"dry-run", NULL, "list the runs, with an estimate of time and disk",
        .type = TYPE_FLAG, AT(dry_run), FOR_SWEEP},

    [OPT_SEED] = {"seed", "N", "all chance derives from it (drawn, and recorded)", "Options",
        TYPE_LONG, EXPERIMENT(seed), BREEDING, STORED | OPTIONAL, RANGE(0, 0x1p63)},
    [OPT_OUT] = {"out", "PATH", "where to write",
        .type = TYPE_TEXT, AT(out), RUNNING | FOR_REPLAY | FOR_RULES | FOR_LEARN, IS_LIST},
    [OPT_RESUME] = {"resume", NULL, "go on from the run file, or start it if there is none",
        .type = TYPE_FLAG, AT(resume), FOR_EVOLVE | FOR_SWEEP},
    [OPT_FORCE] = {"force", NULL, "overwrite what is there",
        .type = TYPE_FLAG, AT(force), FOR_EVOLVE | FOR_RULES | FOR_REPLAY | FOR_LEARN},
    [OPT_SAVE_POPULATION] = {"save-population", NULL, "store every genome, and not only the parents",
        .type = TYPE_FLAG, AT(save_population), RUNNING, STORED},
    [OPT_SAVE_SCORES] = {"save-scores", NULL, "store every individual's fitness in every episode",
        .type = TYPE_FLAG, EXPERIMENT(save_scores), RUNNING, STORED | IF_SET},
    [OPT_GENERATION] = {"generation", "N", "of a run file, take this generation's best (the champion)",
        .type = TYPE_INT, AT(generation), FOR_EVALUATE | FOR_RULES | FOR_REPLAY | FOR_TRACE | FOR_LOSSES, OPTIONAL,
        RANGE(0, MV_MAX_GENERATIONS)},
    [OPT_CHAMPIONS] = {"champions", "N", "of a run file, show up to N of its champions, from the first generation's to the last",
        .type = TYPE_INT, AT(champions), FOR_REPLAY, OPTIONAL, RANGE(2, 12)},
    [OPT_AGENT] = {"agent", "AGENT", "who plays", .type = TYPE_TEXT, AT(agent), FOR_TRACE},
    [OPT_KEYS] = {"keys", "DIGITS", "keys to press: a mask in base 32 for each step after the first",
        .type = TYPE_TEXT, AT(keys), FOR_TRACE | FOR_REPLAY | FOR_LEVEL},
    [OPT_VIEW] = {"view", NULL, "add the 484 codes of the merged view",
        .type = TYPE_FLAG, AT(view), FOR_TRACE},
    [OPT_EVENTS] = {"events", NULL, "add what happened in each step, in edition 2019",
        .type = TYPE_FLAG, AT(events), FOR_TRACE},
    [OPT_NODES] = {"nodes", "N", "the most that the search may try on a level",
        .type = TYPE_INT, AT(nodes), FOR_JUDGE, RANGE(1, 100000000)},
    [OPT_EXPLAIN] = {"explain", NULL, "say what is sensed, and which rules fire",
        .type = TYPE_FLAG, AT(explain), FOR_RULES | FOR_TRACE},
    [OPT_PRUNE] = {"prune", NULL, "keep the fewest rules found that play the seeds identically",
        .type = TYPE_FLAG, AT(prune), FOR_RULES},
    [OPT_TOLERANCE] = {"tolerance", "POINTS", "let --prune drop rules and conditions while the score falls by no more",
        .type = TYPE_REAL, AT(tolerance), FOR_RULES, OPTIONAL, RANGE(0, 1e9)},
    [OPT_HOST] = {"host", "ADDRESS", "to listen on (127.0.0.1)", .type = TYPE_TEXT, AT(host), FOR_SERVE},
    [OPT_PORT] = {"port", "N", "to listen on; 0 takes a free one",
        .type = TYPE_INT, AT(port), FOR_SERVE, RANGE(0, 65535)},
    [OPT_IDLE_TIME] = {"idle-time", "TIME", "drop a client that is silent for this long",
        .type = TYPE_DURATION, AT(idle_time), FOR_SERVE, RANGE(0.001, 1e6)},
    [OPT_LEVEL_FORMAT] = {"format", NULL, "for people; tile ids; the field's text format; or a drawing, with the agents' paths",
        .type = TYPE_CHOICE, AT(level_format), FOR_LEVEL, NAMES("picture", "tiles", "text", "svg")},
    [OPT_TABLE_FORMAT] = {"format", NULL, "for people, or rows for programs",
        .type = TYPE_CHOICE, AT(table_format), FOR_JUDGE | FOR_LEARN | FOR_LOSSES, NAMES("text", "csv")},
    [OPT_TIMING] = {"timing", NULL, "time each decision too, which takes longer",
        .type = TYPE_FLAG, AT(timing), FOR_EVALUATE},
    [OPT_SCORE_FORMAT] = {"format", NULL, "for people; a row for each episode; or a summary for programs",
        .type = TYPE_CHOICE, AT(score_format), FOR_EVALUATE, NAMES("text", "csv", "json")},
    [OPT_RUN_FORMAT] = {"format", NULL, "for people, or for programs",
        .type = TYPE_CHOICE, AT(run_format), FOR_EVOLVE | FOR_INFO, NAMES("text", "json")},
    [OPT_FOLLOW] = {"follow", NULL, "show its progress until it ends",
        .type = TYPE_FLAG, AT(follow), FOR_INFO},
    [OPT_PLUGIN] = {"plugin", "FILE.so", "load sensors, agents or genomes of your own; a comma list for several",
        .type = TYPE_TEXT, AT(plugin), ANY_LEVEL | FOR_SENSORS, IS_LIST},
    [OPT_THREADS] = {"threads", "N", "for each process (the cores allowed; under a launcher, --cpus-per-task or 1)",
        .type = TYPE_INT, AT(threads), FOR_JUDGE | BREEDING | FOR_EVALUATE | FOR_RULES | FOR_LOSSES, OPTIONAL, RANGE(1, MV_MAX_THREADS)},
    [OPT_SHORTCUTS] = {"shortcuts", NULL, "exact ways to do less work",
        .type = TYPE_CHOICE, EXPERIMENT(task.shortcuts), BREEDING | FOR_EVALUATE, NAMES("none", "cycles", "twins", "all")},
    [OPT_PROGRESS] = {"progress", NULL, "on standard error",
        .type = TYPE_CHOICE, AT(progress), BREEDING | FOR_EVALUATE | FOR_RULES | FOR_LOSSES, NAMES("auto", "bar", "log", "none")},
    [OPT_CONFIG] = {"config", "FILE", "options as 'name = value' lines, or a run file to repeat; the command line wins",
        .type = TYPE_TEXT, AT(config), SCORING, IS_LIST},
};

/* At the paper's rates a child has some twenty changes, and is seldom like its parent. */
#define GENTLE_RATES(strategy) {OPT_STRATEGY, strategy, OPT_MUTATION, "0.02"}, \
    {OPT_STRATEGY, strategy, OPT_CROSSOVER, "0.03"}, {OPT_STRATEGY, strategy, OPT_REORDER, "0.02"}

const mv_implied_default mv_implied_defaults[] = {
    {OPT_GENOME, "table", OPT_STRATEGY, "roulette"},
    {OPT_GENOME, "table", OPT_SUITE, "article"},
    {OPT_GENOME, "table", OPT_OBJECTIVES, "score,jumps:min"},
    {OPT_GENOME, "reflex", OPT_STRATEGY, "race"},
    {OPT_GENOME, "reflex", OPT_RULES, "30"},
    {OPT_GENOME, "hybrid", OPT_STRATEGY, "race"},
    {OPT_GENOME, "hybrid", OPT_RULES, "30"},
    {OPT_GENOME, "network", OPT_STRATEGY, "es"},
    {OPT_GENOME, "network", OPT_OBJECTIVES, "score,jumps:min"},
    {OPT_GENOME, "plug-in", OPT_OBJECTIVES, "score,jumps:min"},
    MV_FOR_EACH_STRATEGY_DEFAULT(STRATEGY_DEFAULT)
    {OPT_STRATEGY, "race", OPT_MU, "1"},
    {OPT_STRATEGY, "race", OPT_LAMBDA, "1024"},
    {OPT_STRATEGY, "race", OPT_GENERATIONS, "250", .before = 2},
    {OPT_STRATEGY, "race", OPT_STEPS, "200000000", .since = 2},
    GENTLE_RATES("tournament"), GENTLE_RATES("lexicase"), GENTLE_RATES("nsga2"), GENTLE_RATES("map-elites"),
    {OPT_GENOME, "table", OPT_MUTATION, "0"},
    {OPT_GENOME, "table", OPT_CROSSOVER, "1"},
    {OPT_STRATEGY, "nsga2", OPT_MU, "25"},
    {OPT_STRATEGY, "nsga2", OPT_LAMBDA, "25"},
    {OPT_STRATEGY, "roulette", OPT_MU, "1"},
    {OPT_STRATEGY, "roulette", OPT_LAMBDA, "9"},
    {OPT_SUITE, "article", OPT_EDITION, "2009"},
    {OPT_SUITE, "article", OPT_DIFFICULTIES, "0"},
    {OPT_SUITE, "article", OPT_TYPES, "0"},
    {OPT_SUITE, "article", OPT_LENGTH, "200", .since = 1},
    {OPT_SUITE, "article", OPT_TIME_LIMIT, "100"},
    {OPT_SUITE, "article", OPT_LEVEL_SEEDS, "1"},
    {OPT_SUITE, "article", OPT_LEVEL_SEED, "1"},
    {OPT_SUITE, "article", OPT_WEIGHT_WIN, "0"},
    {OPT_SUITE, "article", OPT_WEIGHT_MODE, "0"},
    {OPT_SUITE, "article", OPT_WEIGHT_TIME, "0"},
    {OPT_SUITE, "article", OPT_WEIGHT_DEATH, "0"},
    {.when = NO_OPTION},
};
// clang-format on

const char *mv_option_default_for(mv_option_id id, unsigned command)
{
    /* The learning track's levels, for every genome: a table too is scored as the competition did.
     */
    static const char *const track[OPTION_COUNT] = {
        [OPT_SUITE] = "paper", [OPT_DIFFICULTIES] = "1,3,5,12,20", [OPT_TYPES] = "0"};
    if (command == FOR_SENSORS && id == OPT_GENOME)
        return "reflex";
    if (command == FOR_JUDGE)
        return id == OPT_EDITION ? "2019" : id == OPT_MODE ? "0" : NULL;
    if (command == FOR_SERVE && id == OPT_EDITION)
        return "2009";
    return command == FOR_LEARN ? track[id] : NULL;
}

unsigned mv_command_bit(const char *name)
{
    static const char *const names[] = {"evolve", "sweep",   "evaluate", "learn", "rules",
                                        "replay", "info",    "serve",    "level", "trace",
                                        "bench",  "sensors", "losses",   "judge"};
    _Static_assert(FOR_JUDGE == 1 << (MV_COUNT(names) - 1), "a name for each bit, in order");
    for (int i = 0; i < MV_COUNT(names); i++)
        if (mv_text_same(names[i], name))
            return 1U << i;
    return 0;
}

const char *mv_option_value_name(const mv_option *o, int index)
{
    return o->names ? o->names[index] : o->name_of ? o->name_of(index) : NULL;
}

mv_status mv_option_find(const char *name, unsigned command, mv_option_id *id, mv_error *error)
{
    mv_suggestion suggestion = {.typed = name};
    bool elsewhere = false;
    for (int i = 0; i < OPTION_COUNT; i++) {
        const bool named = mv_text_same(mv_options[i].name, name);
        if (named && (mv_options[i].commands & command)) {
            *id = i;
            return MV_OK;
        }
        elsewhere |= named && (mv_options[i].commands & ~FOR_FILES);
        if (mv_options[i].commands & command)
            mv_suggestion_offer(&suggestion, mv_options[i].name);
    }
    const char *fault = elsewhere ? "this command has no option" : "unknown option";
    if (suggestion.best)
        return MV_REFUSE(error, "%s --%s; did you mean --%s?", fault, name, suggestion.best);
    return MV_REFUSE(error, "%s --%s; --help lists the options", fault, name);
}
