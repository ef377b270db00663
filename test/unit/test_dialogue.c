#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/util.h"
#include "check.h"
#include "serve/dialogue.h"

static mv_dialogue dialogue;
static mv_error error;

static void begin(void)
{
    mv_dialogue_free(&dialogue);
    mv_dialogue_init(&dialogue, MV_EDITION_2009);
}

/* A byte at a time, as the network may deliver it. */
static mv_status say_bytes(const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        mv_dialogue_hear(&dialogue, bytes + i, 1);
        if (mv_dialogue_can_advance(&dialogue))
            MV_TRY(mv_dialogue_advance(&dialogue, &error));
    }
    return MV_OK;
}

static mv_status say(const char *text)
{
    return say_bytes(text, strlen(text));
}

static const char *float_text(float value)
{
    static char text[MV_JAVA_REAL_BYTES + 1];
    *mv_java_float(text, value) = '\0';
    return text;
}

static const char *double_text(double value)
{
    static char text[MV_JAVA_REAL_BYTES + 1];
    *mv_java_double(text, value) = '\0';
    return text;
}

TEST(reals_are_printed_as_in_java)
{
    assert_string_equal(float_text(32), "32.0");
    assert_string_equal(float_text(0), "0.0");
    assert_string_equal(float_text(-0.0F), "-0.0");
    assert_string_equal(float_text(-7.05F), "-7.05");
    assert_string_equal(float_text(200.015625F), "200.01562");
    assert_string_equal(float_text(0.001F), "0.001");
    assert_string_equal(float_text(0.00015F), "1.5E-4");
    assert_string_equal(float_text(9999999), "9999999.0");
    assert_string_equal(float_text(1e7F), "1.0E7");
    assert_string_equal(double_text(320), "320.0");
    assert_string_equal(double_text(423.059F), "423.0589904785156");
    assert_string_equal(double_text(-2.2250738585072014e-308), "-2.2250738585072014E-308");
}

TEST(floats_read_back_exactly_and_would_not_with_a_digit_less)
{
    for (uint64_t i = 0; i < 100000; i++) {
        const uint64_t bits = mv_hash_word(1, i);
        const float value = ldexpf((float)(bits >> 41 | 1 << 23), (int)(bits % 32) - 32);
        const char *text = float_text(value);
        assert_true(strtof(text, NULL) == value);
        const int decimals = (int)strlen(strchr(text, '.')) - 1;
        char shorter[64];
        snprintf(shorter, sizeof shorter, "%.*f", decimals - 1, value);
        assert_true(decimals == 1 || strtof(shorter, NULL) != value);
    }
}

TEST(any_first_line_will_do_and_may_give_a_name)
{
    begin();
    assert_int_equal(say("Client: Dear Server, hello! I am Forward\tAgent\r\n"), MV_OK);
    assert_string_equal(dialogue.name, "Forward?Agent");
    assert_int_equal(dialogue.message_size, 0);
    begin();
    assert_int_equal(say("\nreset\n"), MV_OK);
    assert_string_equal(dialogue.name, "");
    assert_int_equal(dialogue.stage, MV_AWAITING_KEYS);
}

TEST(options_last_until_they_are_set_again)
{
    begin();
    assert_int_equal(say("hi\nreset -ld 4 -lt 2 -ls -9 -ll 77 -tl 5 -mm 1 -pw on\n"), MV_OK);
    assert_int_equal(say("reset  -ld 6\t-vis on -maxFPS off -gv off -fastTCP off \r\n"), MV_OK);
    const mv_suite *suite = &dialogue.reset.suite;
    assert_int_equal(suite->difficulties[0], 6);
    assert_int_equal(suite->types[0], MV_CASTLE);
    assert_int_equal(dialogue.reset.level_seed, -9);
    assert_int_equal(suite->length, 77);
    assert_int_equal(suite->time_limit, 5);
    assert_int_equal(suite->mode, MV_LARGE);
    assert_false(suite->creatures);
}

TEST(faults_end_the_dialogue_and_name_their_cause)
{
    static const char *const faults[][2] = {
        {"01011\n", "expected reset or ciao, not '01011'"},
        {"resetting\n", "not 'resetting'"},
        {"\r\n", "not ''"},
        {"reset\n0101\n", "expected five keys"},
        {"reset\n010110\n", "expected five keys"},
        {"reset\n01012\n", "expected five keys"},
        {"reset\n\033[2J\xff\n", "not '?[2J?'"},
        {"reset -ld\n", "-ld has no value"},
        {"reset -ld -1\n", "-ld is a whole number from 0 to 1000"},
        {"reset -lt 3\n", "-lt is"},
        {"reset -ls 2147483648\n", "-ls is"},
        {"reset -ll 49\n", "-ll is"},
        {"reset -ll 99999999999999999999\n", "-ll is"},
        {"reset -tl 0\n", "-tl is"},
        {"reset -mm 1.5\n", "-mm is"},
        {"reset -pw maybe\n", "-pw is on or off"},
        {"reset -fastTCP on\n", "-fastTCP on is not supported"},
        {"reset -i on\n", "-i on is not supported"},
        {"reset -gravity 2\n", "-gravity is not supported"},
    };
    for (int i = 0; i < MV_COUNT(faults); i++) {
        begin();
        assert_int_equal(say("hi\n"), MV_OK);
        assert_int_equal(say(faults[i][0]), MV_BAD_INPUT);
        assert_non_null(strstr(error.message, faults[i][1]));
        assert_int_equal(dialogue.stage, MV_PARTED);
    }
    begin();
    static const char hidden[] = "hi\nreset\0 -fastTCP on\n";
    assert_int_equal(say_bytes(hidden, sizeof hidden - 1), MV_BAD_INPUT);
}

TEST(a_line_may_be_as_long_as_the_limit_and_no_longer)
{
    static char line[MV_MAX_CLIENT_LINE];
    memset(line, 'x', sizeof line);
    begin();
    assert_int_equal(say_bytes(line, sizeof line), MV_BAD_INPUT);
    line[sizeof line - 1] = '\n';
    begin();
    assert_int_equal(say_bytes(line, sizeof line), MV_OK);
    assert_int_equal(dialogue.stage, MV_AWAITING_RESET);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reals_are_printed_as_in_java),
        cmocka_unit_test(floats_read_back_exactly_and_would_not_with_a_digit_less),
        cmocka_unit_test(any_first_line_will_do_and_may_give_a_name),
        cmocka_unit_test(options_last_until_they_are_set_again),
        cmocka_unit_test(faults_end_the_dialogue_and_name_their_cause),
        cmocka_unit_test(a_line_may_be_as_long_as_the_limit_and_no_longer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
