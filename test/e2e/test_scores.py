"""A score means what it says: on which levels it was taken, and what it stands beside."""

import csv
import re
import shutil

import h5py
import numpy as np
import pytest
from harness import ROOT, SMALL_SUITE, marevo
from run_files import TINY, read

FLAT, PIT = "M-------\nXXXXXXXX\n", "M" + "-" * 29 + "\nXX" + "-" * 26 + "XX\n"


def level(folder, name, text):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text(text)
    return folder / name


def episodes(*arguments):
    printed = marevo("evaluate", *arguments, "--format=csv").stdout
    return list(csv.DictReader(printed.splitlines()))


@pytest.mark.parametrize(
    ("rows", "start", "ending"),
    [
        ("XXXXXXXXXXXX X-----X----- X-----X----- XXXXXXXXXXXX", "1 13", "time"),
        (
            "SS---SSSSSSS" + " SS----S-----" * 6 + " XXXXXXXXXXXX",
            "2 13",
            "time",
        ),
        ("XXXXXXXXXXXX X----------- X----------- XXXXXXXXXXXX", "1 13", "won"),
        ("------------ X----------- X----------- XXXXXXXXXXXX", "0 11", "won"),
    ],
    ids=["closed cave", "with an entrance", "open cave", "a mere wall"],
)
def test_mario_starts_inside_a_cave(tmp_path, rows, start, ending):
    path = level(tmp_path, "cave.txt", rows.replace(" ", "\n"))
    assert f"start {start}" in marevo("level", "--levels", path, "--format", "tiles").stdout
    assert episodes("forward-jump", "--levels", path)[0]["ending"] == ending


def test_the_champion_is_chosen_on_levels_from_all_over_the_list(tmp_path):
    for i in range(1000):
        level(tmp_path / "train", f"{i}.txt", FLAT if i < 600 else PIT)
    suite = ["--levels", tmp_path / "train", "--time-limit", 5]
    out = tmp_path / "run.h5"
    start = ["--start-from", "forward-jump", "--mu", 1, "--lambda", 1, "--generations", 1]
    report = marevo("evolve", *suite, *start, "--seed", 1, "--out", out).stdout
    assert "on 600 of its 1000 training levels" in report
    on_all = np.mean([float(row["fitness"]) for row in episodes(out)])
    assert read(out, "champion_validation") == pytest.approx(on_all)
    assert "These are the training levels" in marevo("evaluate", out).stdout


@pytest.mark.parametrize("seed", range(1, 7))
def test_the_front_and_its_champion_hold_on_the_validation_seeds(tmp_path, seed):
    out = tmp_path / "run.h5"
    search = ["--strategy", "nsga2", "--mu", 8, "--lambda", 8, "--generations", 30]
    marevo("evolve", *SMALL_SUITE, *search, "--seed", seed, "--out", out)
    scores = [
        np.mean([float(row["fitness"]) for row in episodes(agent, "--level-seeds", seeds)]) * 2
        for agent in (out, f"{out}:0", f"{out}:7")
        for seeds in ["2000000000..2000000049"]
    ]
    assert scores[0] == pytest.approx(read(out, "champion_validation"))
    assert scores[1:] == pytest.approx(read(out, "member_validation")[[0, 7]])
    assert scores[0] >= read(out, "member_validation").max() - 1e-6
    gains = read(out, "member_measures") * [1, -1]
    dominated = [((gains >= g).all(axis=1) & (gains > g).any(axis=1)).any() for g in gains]
    assert list(read(out, "member_is_on_front") == 0) == dominated


@pytest.mark.parametrize("other", ["--levels", "--validation-levels"])
def test_a_test_level_must_be_unseen(tmp_path, other):
    lists = {"--levels": level(tmp_path, "a.txt", FLAT), other: level(tmp_path, "b.txt", PIT)}
    test = level(tmp_path, "c.txt", PIT.replace("\n", "\r\n"))
    words = [word for pair in lists.items() for word in pair]
    refused = marevo("evolve", *words, "--test-levels", test, "--out", tmp_path / "r.h5", status=2)
    assert re.search(f"must be unseen, but .*c.txt is .*b.txt of {other}", refused.stderr)


@pytest.mark.parametrize(("length", "has_score"), [(74, False), (75, True)])
def test_levels_that_cannot_differ_give_no_test_score(tmp_path, length, has_score):
    out = tmp_path / "run.h5"
    report = marevo("evolve", *TINY, "--length", length, "--generations", 1, "--out", out).stdout
    assert ("test         none" not in report) == has_score
    assert np.isfinite(read(out, "champion_test")).any() == has_score


def test_runs_of_different_suites_compare_only_once_the_options_settle_it(tmp_path):
    runs = [tmp_path / f"{length}.h5" for length in (100, 120)]
    for run in runs:
        marevo("evolve", *TINY, "--length", run.stem, "--generations", 1, "--out", run)
    assert "give --length" in marevo("evaluate", *runs, status=2).stderr
    forth, back = (episodes(*order, "--length", 110) for order in (runs, runs[::-1]))
    assert forth[:400] == back[400:]


def test_progress_shows_the_validation_score(tmp_path):
    out = tmp_path / "run.h5"
    shown = marevo("evolve", *TINY, "--generations", 50, "--progress", "bar", "--out", out).stderr
    assert f"validation {np.nanmax(read(out, 'validation')):.0f}" in shown
    assert "best" not in shown


def test_a_sweep_stands_beside_the_blind_agent_on_each_suite(tmp_path):
    grid = [*SMALL_SUITE[2:], "--length", "100,120", "--generations", 1, "--lambda", 2]
    marevo("sweep", *grid, "--out", tmp_path / "s")
    report = marevo("info", tmp_path / "s").stdout
    shown = re.findall(r"^forward-jump +\S+ +(\S+)", report, re.MULTILINE)
    for length, score in zip((100, 120), shown, strict=True):
        rows = episodes("forward-jump", *SMALL_SUITE, "--length", length)
        assert float(score) == pytest.approx(sum(float(r["fitness"]) for r in rows) / 200, abs=0.01)


def test_the_share_of_the_way_is_the_furthest_that_mario_got(tmp_path):
    path = level(tmp_path, "l.txt", "\n".join(["-" * 10 + "X" + "-" * 10] * 9 + ["X" * 21]))
    rules = level(tmp_path, "back.rules", "if stalled >= 5 then left speed\notherwise right\n")
    table = marevo("evaluate", rules, "--levels", path, "--time-limit", 10).stdout
    trace = marevo("trace", "--agent", rules, "--levels", path, "--time-limit", 10).stdout
    xs = [float(line.split()[5]) for line in trace.splitlines()]
    assert xs[-1] // 16 < max(xs) // 16
    assert f"{int(max(xs)) // 16 * 100 // 20}%: time at {int(xs[-1]) // 16 + 1}" in table


def test_decisions_are_timed_only_when_asked():
    line = ["evaluate", "hand-v1", *SMALL_SUITE, "--level-seeds", "1..3"]
    assert "decision" not in marevo(*line).stdout
    assert "decision" in marevo(*line, "--timing").stdout


@pytest.mark.parametrize("seed", range(1, 5))
def test_a_raced_list_ends_with_its_otherwise(tmp_path, seed):
    start = level(tmp_path, "start.rules", "otherwise right jump\nif on_ground then left\n")
    race = ["--genome", "reflex", "--start-from", start, "--lambda", 40, "--generations", 5]
    marevo("evolve", *SMALL_SUITE, *race, "--seed", seed, "--out", tmp_path / "run.h5")
    with h5py.File(tmp_path / "run.h5") as file:
        for rules in file["parents"][1:, 0]:
            assert (rules[rules[:, -1] >= 0][:-1, 0] >= 0).all()


def test_the_learning_track_takes_reflex_rules():
    assert marevo("learn", "--genome", "reflex", "--length", 60, "--difficulties", 0).stdout


def test_a_stored_front_is_validated_when_it_goes_on(tmp_path):
    out = shutil.copy(ROOT / "test/fixtures/format-2/front.h5", tmp_path)
    marevo("evolve", "--resume", "--generations", 5, "--out", out)
    assert "The front, on its validation seeds" in marevo("info", out).stdout
