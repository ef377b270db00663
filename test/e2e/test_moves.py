"""Outlook senses, timed moves, defined sensors, and the report on an agent's losses."""

import csv
import re
import subprocess

import pytest
from harness import BINARY, ROOT, SMALL_SUITE, marevo
from run_files import assert_same_results

FLAT = ["--difficulty", 0, "--length", 74, "--time-limit", 5]
LEFT, RIGHT, JUMP, SPEED = 1, 2, 8, 16


def write(folder, text, name="a.rules"):
    (folder / name).write_text(text)
    return folder / name


def decisions(agent, *options):
    lines = marevo("trace", "--agent", agent, "--explain", *options).stdout.splitlines()
    return [
        {name: value for name, value in re.findall(r"(\w+)=(\S+)", line)}
        | {"mode": line.split()[4], "y": line.split()[6]}
        for line in lines
    ]


def keys_of(agent, *options):
    return [int(step["keys"]) for step in decisions(agent, *(options or FLAT))[:-1]]


def test_a_move_is_seen_through_phase_by_phase(tmp_path):
    move = "left for 8 steps, then right jump for 2 steps, then right speed until on_ground"
    rules = write(tmp_path, f"if on_ground and speed_x = 0 then {move}\notherwise none\n")
    steps = decisions(rules, *FLAT)[:-1]
    keys = [int(step["keys"]) for step in steps]
    first = keys.index(LEFT)
    landing = next(i for i in range(first + 10, len(keys)) if steps[i]["on_ground"] == "1")
    assert keys[first : first + 10] == [LEFT] * 8 + [RIGHT | JUMP] * 2
    assert keys[first + 10 : landing + 1] == [RIGHT | SPEED] * (landing - first - 10) + [0]
    assert marevo("rules", rules).stdout == rules.read_text()
    said = "hold left for 8 steps; then hold right and jump for 2 steps; then hold right and speed"
    assert said in marevo("rules", rules, "--explain", "--level-seeds", 1, "--length", 74).stdout


def test_only_an_earlier_rule_interrupts_a_move(tmp_path):
    move, other = "if move_steps = 0 then left for 9 steps\n", "if move_steps = 3 then right\n"
    assert keys_of(write(tmp_path, other + move))[:8] == [LEFT, LEFT, LEFT, RIGHT] * 2
    assert keys_of(write(tmp_path, move + other))[:9] == [LEFT] * 9


def test_a_condition_that_never_comes_ends_all_the_same(tmp_path):
    rules = write(tmp_path, "if move_steps = 0 then left until size = 0\n")
    assert keys_of(rules)[:61] == [LEFT] * 60 + [RIGHT | SPEED]


def test_a_defined_sensor_is_its_sum(tmp_path):
    text = "spare = pit_end - landing_distance\nmore = 2 * spare + speed_x - 7 in -20..200\n"
    rules = write(tmp_path, f"{text}if more <= 100 then right jump speed\n")
    steps = decisions(rules, "--difficulty", 5)[:-1]
    for s in (
        {name: int(v) for name, v in step.items() if v[-1].isdigit() and name != "y"}
        for step in steps
    ):
        assert s["spare"] == min(max(s["pit_end"] - s["landing_distance"], -128), 127)
        assert s["more"] == min(max(2 * s["spare"] + s["speed_x"] - 7, -20), 200)
    assert len({step["more"] for step in steps}) > 5
    again = write(tmp_path, marevo("rules", rules).stdout, "b.rules")
    assert decisions(again, "--difficulty", 5)[:-1] == steps


def test_a_run_keeps_its_definitions_and_moves_on_any_ranks(tmp_path):
    text = "sensors on_ground, run_safe\nspare = pit_end - landing_distance\nmoves timed\n"
    vocabulary, one, other = write(tmp_path, text, "v.txt"), tmp_path / "1.h5", tmp_path / "2.h5"
    race = ["evolve", "--genome", vocabulary, *SMALL_SUITE, "--lambda", 64, "--seed", 1]
    marevo(*race, "--generations", 4, "--out", one)
    marevo(*race, "--generations", 2, "--out", other, ranks=3)
    vocabulary.unlink()
    marevo("evolve", "--resume", "--generations", 4, "--out", other, ranks=2)
    assert_same_results(other, one)
    assert "spare = pit_end - landing_distance in -128..127" in marevo("rules", one).stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a = a + 1", "circular"),
        ("a = b\nb = a", "circular"),
        ("a = pit_end / 2", "should stand at '/ 2'"),
        ("a = 5", "names no sensor"),
        ("a = pit_end in 0..256", "2 to 256 values"),
        ("size = pit_end", "built-in sensor"),
        ("otherwise left for 8 steps, then right", "'right' would never end"),
        ("otherwise left, then right for 2 steps", "'left' would never end"),
        ("otherwise left for 61 steps", "1 to 60 steps"),
        ("otherwise left until size > 2", "is empty"),
        ("otherwise left until on_ground and may_jump", "one condition"),
        ("otherwise " + ", then ".join(["left for 2"] * 4), "3 parts"),
    ],
)
def test_a_bad_line_is_refused_with_its_place(tmp_path, line, cause):
    refusal = marevo(
        "rules", write(tmp_path, f"# mine\n{line}\notherwise right\n"), status=2
    ).stderr
    assert "a.rules:2: " in refusal
    assert cause in refusal


def test_the_outlook_foresees_what_running_comes_to(tmp_path):
    rules = write(tmp_path, "if run_safe >= 0 then right speed\n")
    right = harms = 0
    for seed in range(30):
        steps = decisions(
            rules, "--difficulty", 3, "--level-seed", seed, "--mode", 0, "--time-limit", 9
        )
        if len(steps) < 9 * 15 and float(steps[-1]["y"]) < 240:
            harms += 1
            readings = [int(step["run_safe"]) for step in steps[-5:-1]]
            # Where an enemy walks off a ledge, the outlook is a step or two out.
            assert readings[-1] <= 1
            assert max(readings) <= 4
            right += readings == [3, 2, 1, 0]
    assert harms >= 3
    assert right > harms / 2


def test_the_outlook_ignores_a_dead_enemy(tmp_path):
    level = write(tmp_path, "-M-----g" + "-" * 12 + "\n" + "X" * 20, "l.txt")
    rules = write(tmp_path, "if run_safe >= 0 and enemy_ahead <= 50 then shoot\notherwise none\n")
    steps = decisions(rules, "--levels", level, "--time-limit", 3)[:-1]
    in_reach = [s for s in steps if int(s["enemy_dx"]) < 56 and int(s["enemy_dy"]) < 10]
    # Once it is hit, the goomba tumbles away to the right.
    foreseen = {(int(s["enemy_speed_x"]) > 0, s["run_safe"] == "31") for s in in_reach}
    assert foreseen == {(False, False), (True, True)}


PLUGIN = """#include <marevo/plugin.h>
static int read(void *memory, const mv_observation *seen)
{
    return mv_see_sensor(seen, "pit_width") + mv_see_sensor(seen, "leap_safe");
}
const mv_plugin marevo_plugin = {MV_PLUGIN_VERSION, 1, &(mv_sensor){"sum", 0, 0, 46, "both", read}};
"""


def test_a_plugin_reads_the_built_in_sensors(tmp_path):
    build = ["cc", "-shared", "-fPIC", f"-I{ROOT}/include", f"-L{BINARY.parent}", "-o", "p.so"]
    subprocess.run([*build, write(tmp_path, PLUGIN, "p.c")], cwd=tmp_path, check=True)
    rules = write(tmp_path, "if sum >= 1 and leap_safe >= 0 then right jump speed\n")
    steps = decisions(rules, "--difficulty", 5, "--plugin", tmp_path / "p.so")[:-1]
    assert len({step["sum"] for step in steps}) > 3
    assert all(int(s["sum"]) == int(s["pit_width"]) + int(s["leap_safe"]) for s in steps)


@pytest.mark.parametrize("agent", ["hand-reflex", "hand-v2"])
def test_losses_add_up_and_their_examples_replay(agent):
    suite = ["--length", 120, "--level-seeds", "1..12", "--format", "csv"]
    printed = marevo("losses", agent, *suite, "--threads", 3).stdout
    assert marevo("losses", agent, *suite, "--threads", 1).stdout == printed
    groups = list(csv.DictReader(printed.splitlines()))
    played = list(csv.DictReader(marevo("evaluate", agent, *suite).stdout.splitlines()))
    assert sum(int(g["losses"]) for g in groups) == sum(row["won"] == "0" for row in played)
    costs = [float(group["cost"]) for group in groups]
    assert costs == sorted(costs, reverse=True)
    won = [float(row["fitness"]) for row in played if row["won"] == "1"]
    score = sum(float(row["fitness"]) for row in played) / 12
    assert score + sum(costs) == pytest.approx(12 * sum(won) / len(won), rel=0.02)
    for group in groups:
        _, seed, _, difficulty, _, kind = group["replay"].split(";")[0].split()
        (row,) = (
            r
            for r in played
            if [r["level_seed"], r["difficulty"], r["type"]] == [seed, difficulty, kind]
        )
        assert row["ending"] in group["situation"]
