/* The built-in sensors on small scenes, and seeded properties of reflex genomes. */
#include <stdlib.h>

#include "check.h"
#include "genome/describe.h"
#include "genome/operators.h"
#include "genome/reflex/genes.h"
#include "genome/reflex/load.h"
#include "genome/text.h"
#include "stage.h"

static int reading(stage *s, int sensor)
{
    mv_decision_trace trace;
    mv_agent_explain(s->encoding, &s->agent, s->episode.memory, &trace);
    return mv_describe_reading(s->encoding, sensor, trace.readings.of[sensor]);
}

#define READS(sensor, value) assert_int_equal(reading(&s, MV_SENSE_##sensor), value)

static void hold(stage *s, mv_keys keys, int steps)
{
    for (; steps > 0; steps--) {
        mv_episode_step(&s->episode, keys);
        mv_episode_decide(&s->episode);
    }
}

TEST(terrain_is_measured_from_the_middle_of_his_feet)
{
    stage s;
    stage_open(&s,
               "      B          \n"
               "                 \n"
               "           #     \n"
               "  # M      #     \n"
               "######   ####  ##\n"
               "######   ####  ##\n",
               MV_FIRE, "hand-reflex", NULL);
    hold(&s, 0, 4);
    READS(SIZE, 2);
    READS(ON_GROUND, 1);
    READS(MAY_JUMP, 1);
    READS(ALTITUDE, 33);
    READS(PIT_DISTANCE, 24);
    READS(PIT_WIDTH, 3);
    READS(PIT_END, 72);
    READS(PIT_END_HEIGHT, 0);
    READS(PIT_END_ROOM, 4);
    READS(WALL_DISTANCE, 104);
    READS(WALL_HEIGHT, 32);
    READS(WALL_BEHIND, 24);
    READS(GROUND_BELOW, 0);
    READS(EDGE_DISTANCE, 24);
    READS(HEADROOM, 48);
    READS(LANDING_DISTANCE, 0);
    READS(LANDING_TO_PIT, 24);
    READS(BRAKE_BEFORE_PIT, 24);
    stage_close(&s);
}

TEST(what_is_out_of_view_reads_as_the_largest_value)
{
    stage s;
    stage_open(&s,
               "     M             s   #\n"
               "#################  #####\n",
               MV_SMALL, "hand-reflex", NULL);
    hold(&s, 0, 3);
    static const int distances[] = {
        MV_SENSE_PIT_DISTANCE, MV_SENSE_WALL_DISTANCE, MV_SENSE_HEADROOM,      MV_SENSE_ENEMY_AHEAD,
        MV_SENSE_ENEMY_DX,     MV_SENSE_ARC_ENEMY,     MV_SENSE_REACH_PAST_PIT};
    assert_int_equal(stage_state(&s)->actor_count, 1);
    for (int i = 0; i < MV_COUNT(distances); i++)
        assert_int_equal(reading(&s, distances[i]), mv_built_in_sensors[distances[i]].most);
    READS(ENEMY_SPIKY, 0);
    stage_close(&s);
}

TEST(an_enemy_is_followed_from_step_to_step)
{
    stage s;
    stage_open(&s,
               "    M    s  \n"
               "############\n",
               MV_SMALL, "hand-reflex", NULL);
    hold(&s, 0, 6);
    const int dx = (int)(stage_state(&s)->actors[0].body.x - stage_state(&s)->mario.body.x);
    READS(ENEMY_AHEAD, dx);
    READS(ENEMY_DX, dx);
    READS(ENEMY_DY, 0);
    READS(ENEMY_SPEED_X, -1);
    READS(ENEMY_SPIKY, 1);
    READS(ENEMY_AHEAD_FIREPROOF, 1);
    READS(STALLED, 5);
    stage_close(&s);
}

TEST(a_running_jump_lands_near_where_the_sensor_said)
{
    stage s;
    stage_open(&s,
               "  M \n"
               "####\n",
               MV_SMALL, "hand-reflex", NULL);
    hold(&s, MV_KEY_RIGHT | MV_KEY_SPEED, 40);
    READS(SPEED_X, 10);
    const float foretold =
        stage_state(&s)->mario.body.x + (float)reading(&s, MV_SENSE_LANDING_DISTANCE);
    do
        hold(&s, MV_KEY_RIGHT | MV_KEY_SPEED | MV_KEY_JUMP, 1);
    while (!stage_state(&s)->mario.on_ground);
    assert_float_equal(stage_state(&s)->mario.body.x, foretold, 12);
    stage_close(&s);
}

TEST(one_rule_makes_a_whole_jump)
{
    stage s;
    stage_open(&s,
               "  M                              \n"
               "####################         ####\n",
               MV_SMALL, "hand-reflex", NULL);
    stage_play(&s, 600, NULL);
    assert_false(mv_episode_is_running(&s.episode));
    assert_int_equal(stage_state(&s)->ending, MV_WON);
    stage_close(&s);
}

TEST(varied_genomes_are_valid_and_read_back_from_their_text)
{
    enum { ROWS = 9, COUNT = 200, SIZE = ROWS * (MV_REFLEX_COLUMNS + MV_MOVE_COLUMNS) };
    const mv_encoding *encoding;
    assert_int_equal(mv_vocabulary_load(&(mv_vocabulary_request){.without_sensors = "size,speed_x"},
                                        &encoding, NULL),
                     MV_OK);
    static mv_gene genes[COUNT * SIZE];
    const mv_variation variation = {
        .mutation = 0.5, .action_mutation = 0.2, .crossover = 0.3, .reorder = 0.3};
    gsl_rng *rng = mv_random_alloc();
    mv_random_start(rng, 3, 0, MV_FOR_VARIATION);
    for (size_t i = 0; i < COUNT; i++)
        mv_reflex_operators.randomise(&(mv_genome){encoding, ROWS, genes + i * SIZE}, &variation,
                                      rng);
    for (int round = 0; round < 20; round++)
        mv_reflex_operators.vary(&(mv_offspring){encoding, ROWS, COUNT, genes}, &variation, rng);

    for (size_t i = 0; i < COUNT; i++) {
        const mv_genome genome = {encoding, ROWS, genes + i * SIZE};
        assert_int_equal(mv_genome_check(&genome, NULL), MV_OK);
        char *text;
        size_t size;
        FILE *file = open_memstream(&text, &size);
        assert_int_equal(mv_genome_write(&genome, file, NULL), MV_OK);
        fclose(file);
        mv_genome read;
        mv_gene again[SIZE];
        assert_int_equal(mv_genome_parse(text, "text", NULL, &read, NULL), MV_OK);
        assert_int_equal(mv_reflex_translate(&read, &(mv_genome){encoding, ROWS, again}, NULL),
                         MV_OK);
        mv_rule first[ROWS], second[ROWS];
        const int count = mv_rules_of(&genome, first, NULL);
        assert_int_equal(mv_rules_of(&(mv_genome){encoding, ROWS, again}, second, NULL), count);
        assert_memory_equal(first, second, (size_t)count * sizeof *first);
        mv_genome_clear(&read);
        free(text);
    }
    free(rng);
    mv_encoding_release(encoding);
}

TEST(a_stream_follows_from_its_index_and_fills_the_generators_state)
{
    gsl_rng *rng = mv_random_alloc();
    assert_int_equal(gsl_rng_size(rng), 3 * sizeof(unsigned long));
    unsigned long draws[3];
    for (int i = 0; i < 3; i++) {
        mv_random_start_stream(rng, 1, 2, MV_FOR_RACES, i % 2);
        draws[i] = gsl_rng_get(rng);
    }
    assert_int_not_equal(draws[0], draws[1]);
    assert_int_equal(draws[0], draws[2]);
    free(rng);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terrain_is_measured_from_the_middle_of_his_feet),
        cmocka_unit_test(what_is_out_of_view_reads_as_the_largest_value),
        cmocka_unit_test(an_enemy_is_followed_from_step_to_step),
        cmocka_unit_test(a_running_jump_lands_near_where_the_sensor_said),
        cmocka_unit_test(one_rule_makes_a_whole_jump),
        cmocka_unit_test(varied_genomes_are_valid_and_read_back_from_their_text),
        cmocka_unit_test(a_stream_follows_from_its_index_and_fills_the_generators_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
