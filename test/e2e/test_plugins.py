"""Sensors and agents from shared objects."""

import csv
import subprocess

import pytest
from harness import BINARY, ROOT, SMALL_SUITE, environment, marevo
from run_files import assert_same_results

SOURCE = """
#include <marevo/plugin.h>
static int count(void *memory, const mv_observation *seen) { return READING; }
static mv_keys hop(void *self, void *memory, const mv_observation *seen)
{
    const mv_seen_mario mario = mv_see_mario(seen);
    return MV_KEY_RIGHT | MV_KEY_SPEED | (mario.may_jump || !mario.on_ground ? MV_KEY_JUMP : 0);
}
static const mv_sensor sensors[] = {{NAME, "steps", -2, MOST, "a beat", count, sizeof(int), CLOCK}};
static const mv_named_agent agents[] = {{"hopper", {hop}}};
const mv_plugin TABLE = {VERSION, 1, sensors, 1, agents};
"""
USUAL = {
    "READING": "(*(int *)memory = (*(int *)memory + 1) % 9) - 2",
    "NAME": '"beat"',
    "MOST": 6,
    "CLOCK": "false",
    "TABLE": "marevo_plugin",
    "VERSION": "MV_PLUGIN_VERSION",
}
EVOLVE = ["evolve", "--genome=reflex", "--sensors=beat,may_jump", *SMALL_SUITE, "--lambda=64"]
EVOLVE += ["--seed=1", "--generations=4"]


def plugin(folder, **changes):
    folder.mkdir(exist_ok=True)
    flags = [f"-D{name}={value}" for name, value in (USUAL | changes).items()]
    line = ["cc", "-shared", "-fPIC", f"-I{ROOT}/include", *flags, "-xc", "-", "-o", "mine.so"]
    subprocess.run(line, input=SOURCE, text=True, cwd=folder, check=True)
    return ["--plugin", folder / "mine.so"]


def scores(*arguments, **options):
    rows = marevo("evaluate", *arguments, "--level-seeds=1..3", "--format=csv", **options).stdout
    return [row["fitness"] for row in csv.DictReader(rows.splitlines())]


def test_a_run_needs_its_plugin_to_play_and_not_to_be_read(tmp_path):
    mine, run = plugin(tmp_path), tmp_path / "run.h5"
    marevo(*EVOLVE, *mine, "--generations=6", "--out", tmp_path / "whole.h5")
    marevo(*EVOLVE, *mine, "--out", run, ranks=3)
    rules = marevo("rules", run).stdout
    assert "beat" in rules
    assert "--plugin PLUGIN.so" in marevo("info", run).stdout
    longer = ["evolve", "--resume", "--generations=6", "--out", run]
    for line in (longer, ["evaluate", run], ["trace", "--agent", run]):
        assert "sensor beat comes from a plug-in that is missing" in marevo(*line, status=2).stderr
    changed = plugin(tmp_path / "changed", READING=0)
    assert "has changed since" in marevo(*longer, *changed, ranks=2, status=2).stderr
    marevo(*longer, *mine, ranks=2)
    assert_same_results(run, tmp_path / "whole.h5")

    marevo("rules", run, "--out", tmp_path / "mine.rules")
    assert scores(tmp_path / "mine.rules", *SMALL_SUITE, *mine) == scores(run, *mine, ranks=2)


def test_an_agent_of_a_plugin(tmp_path):
    mine = plugin(tmp_path)
    assert scores("hopper", *mine, ranks=3) == scores("forward-jump")
    marevo("replay", "hopper", *mine, "--out", tmp_path / "page.html")


def test_a_sweep_passes_its_plugin_on_and_is_read_without(tmp_path):
    sweep = ["sweep", *EVOLVE[1:], "--repeats=2", "--out", tmp_path / "sweep"]
    assert "unknown sensor 'beat'" in marevo(*sweep, status=2).stderr
    marevo(*sweep, *plugin(tmp_path), ranks=2)
    assert "2 done" in marevo("info", tmp_path / "sweep").stdout
    more = ["sweep", "--repeats=3", "--out", tmp_path / "sweep"]
    assert "plug-in that is missing" in marevo(*more, status=2).stderr
    assert "has changed" in marevo(*more, *plugin(tmp_path, READING=0), status=2).stderr


def test_a_sensor_that_reads_the_clock_is_not_skipped_past(tmp_path):
    mine = plugin(tmp_path, READING="mv_see_time_left(seen) < 30", CLOCK="true")
    rules = tmp_path / "late.rules"
    rules.write_text("if beat = 0 then none\nif may_jump then right jump\n")
    assert scores(rules, *mine) == scores(rules, *mine, "--shortcuts=none")
    assert len(set(scores(rules, *mine))) > 9


@pytest.mark.parametrize(
    ("changes", "cause", "status"),
    [
        ({"MOST": 5}, "sensor beat read 6, which is out of its range of -2 to 5", 1),
        ({"MOST": 254}, "it needs 2 to 256 values", 2),
        ({"NAME": '"Be at"'}, "no name for a sensor", 2),
        ({"NAME": '"size"'}, "two sensors are named size", 2),
        ({"TABLE": "other"}, "does not define marevo_plugin", 2),
        ({"VERSION": 9}, "a plug-in of version 9", 2),
    ],
)
def test_a_faulty_plugin_is_named_once(tmp_path, changes, cause, status):
    mine = plugin(tmp_path, **changes)
    done = marevo(*EVOLVE, *mine, "--out", tmp_path / "run.h5", ranks=3, status=status, timeout=60)
    assert done.stderr.count(cause) == 1


def test_a_plugin_that_is_no_library(tmp_path):
    (tmp_path / "text.so").write_text("text")
    for name, cause in (("text.so", "too short"), ("none.so", "No such file")):
        assert cause in marevo("sensors", "--plugin", name, cwd=tmp_path, status=2).stderr


@pytest.mark.parametrize(
    ("other", "cause"), [("changed", "differs from"), ("bare", "No such file")]
)
def test_a_rank_that_sees_another_file(tmp_path, other, cause):
    mine = plugin(tmp_path / "own")
    plugin(tmp_path / "changed", READING=0)
    (tmp_path / "bare").mkdir()
    if subprocess.run(["unshare", "--mount", "true"], check=False).returncode:
        pytest.skip("cannot make a mount namespace")
    line = [BINARY, *EVOLVE, *mine, "--out", tmp_path / "run.h5"]
    apart = ["unshare", "--mount", "sh", "-c", f'mount --bind {other} own && exec "$@"', "sh"]
    done = subprocess.run(
        ["mpirun", "-n", "1", *line, ":", "-n", "1", *apart, *line],
        cwd=tmp_path,
        env=environment(),
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    assert done.returncode == 2
    assert "rank 1: plug-in" in done.stderr
    assert cause in done.stderr
