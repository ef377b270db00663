"""Following a run or a sweep while it is written, and results as JSON."""

import csv
import json
import os
import pty
import re
import signal
import statistics
import subprocess

import h5py
import pytest
from harness import SMALL_SUITE, command, environment, marevo

SHORT = [*SMALL_SUITE, "--seed", 1, "--generations", 30]
ENDLESS = [*SMALL_SUITE, "--seed", 1, "--generations", 1000000, "--threads", 1]


def strictly(text):
    return json.loads(text, parse_constant=pytest.fail)


@pytest.fixture
def start(tmp_path):
    """Starts a command, and ends it after the test if need be."""
    started = []

    def go(*arguments, stdout=subprocess.PIPE):
        line = command(*arguments)
        started.append(
            subprocess.Popen(line, cwd=tmp_path, env=environment(), stdout=stdout, text=True)
        )
        return started[-1]

    yield go
    for process in started:
        process.kill()
        process.communicate()


def test_evolve_and_info_print_what_the_file_holds(tmp_path):
    path = tmp_path / 'a "run"\n.h5'
    result = strictly(marevo("evolve", *SHORT, "--out", path, "--format", "json").stdout)
    assert result == strictly(marevo("info", path, "--format", "json").stdout)
    assert result == strictly(marevo("info", path, "--format", "json", "--follow").stdout)
    assert (result["file"], result["finished"], result["generations_done"]) == (str(path), True, 30)
    assert result["options"]["difficulties"] == "1,5"
    with h5py.File(path) as file:
        assert result["champion_validation"] == file["champion_validation"][()]
        assert result["champion_test"] == pytest.approx(file["champion_test"][()].mean())
    assert result["champion_test_low"] < result["champion_test"] < result["champion_test_high"]


def test_evaluate_prints_the_means_of_its_episodes():
    agents = ["hand-v1", "forward-jump", "hand-reflex"]
    line = ["evaluate", *agents, *SMALL_SUITE, "--level-seeds", "1..4", "--format"]
    result = strictly(marevo(*line, "json", "--timing").stdout)
    rows = list(csv.DictReader(marevo(*line, "csv").stdout.splitlines()))
    means = {}
    for agent, shown in zip(agents, result["agents"], strict=True):
        own = [row for row in rows if row["agent"] == agent]
        means[agent] = 2 * statistics.mean(float(row["fitness"]) for row in own)
        assert (shown["agent"], shown["mean"]) == (agent, pytest.approx(means[agent]))
        assert shown["endings"]["won"] == sum(row["won"] == "1" for row in own)
        assert sum(shown["endings"].values()) == result["episodes"] == 8
        assert 0 < shown["decision_seconds"]["mean"] < 1
    assert len(result["differences"]) == 3
    for pair in result["differences"]:
        assert pair["mean"] == pytest.approx(means[pair["a"]] - means[pair["b"]])
    one_seed = marevo("evaluate", "hand-v1", *SMALL_SUITE, "--level-seeds", 1, "--format", "json")
    assert strictly(one_seed.stdout)["agents"][0]["low"] is None


def test_following_reports_progress_and_ends_when_the_run_is_stopped(start):
    follower = start("info", "run.h5", "--follow", "--format", "json")  # before the file is there
    writer = start("evolve", *ENDLESS, "--out", "run.h5")
    first, second = (strictly(follower.stdout.readline()) for _ in range(2))
    assert first["generations_done"] < second["generations_done"]
    assert (second["finished"], second["champion_test"]) == (False, None)
    writer.send_signal(signal.SIGTERM)
    assert (writer.wait(60), follower.wait(60)) == (75, 75)


def test_on_a_terminal_each_look_replaces_the_last(start):
    start("evolve", *ENDLESS, "--out", "run.h5")
    screen, terminal = pty.openpty()
    start("info", "run.h5", "--follow", stdout=terminal)
    os.close(terminal)
    seen = b""
    while seen.count(b"forward-jump") < 2:
        seen += os.read(screen, 4096)
    os.close(screen)
    *_, frame, lines_up, _ = re.split(r"\x1b\[(\d+)A\x1b\[J", seen.decode(errors="replace"))
    assert frame.count("\n") == int(lines_up)
    assert re.search(r"generations  \d+, \d+% of the budget, about [\d:]+ left", frame)
    assert re.search(r"curve +[▁-█]+ from \d+", frame)


def test_a_race_shows_its_champion_the_baselines_and_its_last_change(tmp_path):
    path = tmp_path / "race.h5"
    marevo("evolve", "--genome", "reflex", *SHORT[:-1], 4, "--lambda", 64, "--out", path)
    shown = marevo("info", path, "--follow").stdout
    champion = strictly(marevo("info", path, "--format", "json").stdout)["champion_validation"]
    assert shown.count(f"validation   {champion:.2f}") == 2
    seeds = ["--level-seeds", "2000000000..2000000049", "--format", "json"]
    played = marevo("evaluate", "hand-reflex", "forward-jump", *SMALL_SUITE, *seeds).stdout
    for agent in strictly(played)["agents"]:
        gap = abs(champion - agent["mean"])
        assert f"{agent['agent']:12} {agent['mean']:.2f}; the champion is {gap:.2f}" in shown
    generation = re.search(r"last change  in generation (\d+)", shown)[1]
    rules = marevo("rules", path, "--generation", generation).stdout.splitlines()
    changes = re.findall(r"^  ([+-]) ((?:if|otherwise).*)", shown, re.M)
    assert changes
    assert all((rule in rules) == (sign == "+") for sign, rule in changes)


def test_a_sweep_is_followed_to_its_end(start, tmp_path):
    start("sweep", *SHORT, "--mu", "1,2", "--repeats", 2, "--out", "grid")
    shown = marevo("info", "grid", "--follow", cwd=tmp_path).stdout
    result = strictly(marevo("info", "grid", "--format", "json", cwd=tmp_path).stdout)
    assert (result["finished"], result["runs_done"], result["generations_done"]) == (True, 4, 120)
    assert sorted(run["options"]["mu"] for run in result["runs"]) == ["1", "1", "2", "2"]
    best = max(result["runs"], key=lambda run: run["champion_validation"])
    assert f"4 done\nvalidation   {best['champion_validation']:.2f}, by {best['file']}\n" in shown
    assert "Cells, by their champions' mean validation score" in shown


def test_a_sweep_lists_the_run_that_is_under_way(start):
    start("sweep", *ENDLESS, "--mu", "1,2", "--out", "grid")
    follower = start("info", "grid", "--follow")
    line = next(line for line in follower.stdout if line.startswith("running"))
    assert re.match(r"running +0% mu=1_repeat=0.h5", line)


def test_a_file_that_is_no_run_is_refused(tmp_path):
    (tmp_path / "notes.h5").write_text("notes")
    for options in (["--follow"], ["--format", "json"]):
        done = marevo("info", tmp_path / "notes.h5", *options, status=2)
        assert (done.stdout, "notes.h5" in done.stderr) == ("", True)
