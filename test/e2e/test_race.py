"""The racing strategy, budgets of steps, and how often candidates are validated."""

import os
import random
import time

import numpy as np
import pytest
from harness import SMALL_SUITE, marevo
from run_files import TINY, assert_same_results, done, manifest, read, running, wait_until

RACE = ["--strategy", "race", "--lambda", "96", *SMALL_SUITE, "--race-length", "80", "--seed", "5"]


def validated(path):
    return list(np.flatnonzero(~np.isnan(read(path, "validation"))) + 1)


@pytest.mark.parametrize("genome", ["reflex", "v1"])
def test_the_same_bits_however_it_is_played(tmp_path, genome):
    evolve = ["evolve", "--genome", genome, *RACE, "--mu", "2", "--generations", "5"]
    marevo(*evolve, "--threads", 1, "--out", tmp_path / "one.h5")
    assert len({row.tobytes() for row in read(tmp_path / "one.h5", "parents")}) > 2
    for ranks, more in (
        (None, "--threads=7"),
        (3, "--shortcuts=none"),
        (7, "--threads=1"),
        (2, "--threads=3"),
    ):
        marevo(*evolve, more, "--force", "--out", tmp_path / "other.h5", ranks=ranks)
        assert_same_results(tmp_path / "other.h5", tmp_path / "one.h5")


def test_it_leaves_always_jump_behind(tmp_path):
    evolve = ["evolve", "--genome", "reflex", "--seed", 7, "--lambda", 512, "--steps", "5e6"]
    report = marevo(*evolve, "--out", tmp_path / "run.h5").stdout
    assert read(tmp_path / "run.h5", "champion_test").mean() > 21438
    assert "hand-reflex " in report
    assert "forward-jump 15802" in report


def test_a_lineage_that_is_stuck_starts_over(tmp_path):
    """With no key to press, no edit can gain."""
    stuck = ["--allowed-keys", "down", "--size-price", 0, "--time-limit", 1, "--steps", "9e5"]
    marevo("evolve", *RACE, *stuck, "--out", tmp_path / "r.h5")
    idle = list(read(tmp_path / "r.h5", "idle_generations")[:8, 0])
    assert idle == [0, 1, 2, 3, 4, 5, 1, 2]
    assert list(np.flatnonzero(read(tmp_path / "r.h5", "bred_from")[:8, 0] < 0)) == [0, 6]


def test_size_has_a_price(tmp_path):
    sizes = []
    for price in (0, 2000):
        out = tmp_path / f"{price}.h5"
        marevo(
            "evolve",
            "--genome=reflex",
            *RACE,
            "--generations=25",
            "--size-price",
            price,
            "--out",
            out,
        )
        sizes.append((read(out, "parents")[-1, 0, :, :24:3] >= 0).sum())
    assert sizes[1] < sizes[0]


def test_on_fixed_levels_it_never_gets_worse(tmp_path):
    fixed = ["--level-seeds", "1..20", "--seeds-per-generation", 20, "--size-price", 0]
    marevo(
        "evolve", "--genome=reflex", *RACE, *fixed, "--generations=12", "--out", tmp_path / "r.h5"
    )
    best = read(tmp_path / "r.h5", "best")
    assert (np.diff(best) > -1e-6).all()
    assert best[-1] > best[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--genome table --strategy race", "edits lists of rules"),
        ("--strategy race --mutation 0.2", "--strategy race has no use for --mutation"),
        ("--size-price 3", "--strategy plus has no use for --size-price"),
        ("--steps 1000 --generations 3", "a budget of its own"),
    ],
)
def test_options_that_do_not_go_together(tmp_path, options, cause):
    assert cause in marevo("evolve", *options.split(), "--out", tmp_path / "r.h5", status=2).stderr


def test_kills_resume_to_the_same_bits(tmp_path):
    """Under a budget of steps, so that kills also meet the file while it is made anew."""
    evolve = ["evolve", "--genome", "reflex", *RACE, "--steps", "4e6", "--resume", "--out"]
    marevo(*evolve, tmp_path / "whole.h5")
    assert read(tmp_path / "whole.h5", "round_doublings").max() > 0
    chance, out, rows = random.Random(1), tmp_path / "run.h5", set()
    for _ in range(20):
        stamp = out.stat().st_ino if out.exists() else None
        with running(*evolve, out) as process:
            wait_until(lambda stamp=stamp: out.exists() and out.stat().st_ino != stamp)
            time.sleep(
                chance.uniform(0, 0.05) if chance.random() < 0.8 else chance.uniform(0.9, 1.3)
            )
            process.kill()
            process.communicate()
        rows.add(done(out))
        if read(out, "finished"):
            assert_same_results(out, tmp_path / "whole.h5")
            out.unlink()
    assert len(rows) > 2
    marevo(*evolve, out, ranks=2)
    assert_same_results(out, tmp_path / "whole.h5")
    assert sorted(os.listdir(tmp_path)) == ["run.h5", "whole.h5"]


def test_a_budget_of_steps_ends_with_the_generation_that_spends_it(tmp_path):
    evolve = ["evolve", *TINY, "--seed", 1, "--resume"]
    marevo(*evolve, "--steps", "1.1e7", "--out", tmp_path / "whole.h5")
    played = read(tmp_path / "whole.h5", "steps").cumsum()
    assert played[-2] < 1.1e7 <= played[-1]
    assert validated(tmp_path / "whole.h5") == [np.searchsorted(played, 1e7) + 1]

    out = ["--out", tmp_path / "run.h5"]
    marevo(*evolve, "--steps", 5000, *out)
    assert "not cut it" in marevo(*evolve, "--steps", 4000, *out, status=2).stderr
    assert "made with --steps" in marevo(*evolve, "--generations", 900, *out, status=2).stderr
    marevo(*evolve, "--steps", "1.1e7", *out)
    assert_same_results(tmp_path / "run.h5", tmp_path / "whole.h5")


@pytest.mark.parametrize(
    ("options", "generations"),
    [
        ("--generations 60", [25, 50]),
        ("--evaluations 2600", [125, 250]),
        ("--evaluations 2600 --mu 5 --lambda 45", [25, 50]),
        ("--generations 10 --validate-every 35", [4, 7]),
    ],
)
def test_when_candidates_are_validated(tmp_path, options, generations):
    marevo("evolve", *TINY, *options.split(), "--out", tmp_path / "run.h5")
    assert validated(tmp_path / "run.h5") == generations


def test_a_run_that_did_not_store_the_interval_keeps_its_own(tmp_path):
    evolve = ["evolve", *TINY, "--resume", "--out", tmp_path / "run.h5"]
    marevo(*evolve, "--generations", 10)
    refusal = marevo(*evolve, "--validate-every", 100, status=2).stderr
    assert "made without --validate-every" in refusal
    marevo(*evolve, "--evaluations", 600)
    assert validated(tmp_path / "run.h5") == [25, 50]
    marevo("evolve", "--config", tmp_path / "run.h5", "--out", tmp_path / "again.h5")
    assert_same_results(tmp_path / "again.h5", tmp_path / "run.h5")


def test_a_sweep_of_strategies_at_equal_steps_can_be_extended(tmp_path):
    sweep = ["sweep", "--strategy", "plus,race", "--mutation", 0.05, "--lambda", 20, *SMALL_SUITE]
    marevo(*sweep, "--steps", "2e5", "--out", tmp_path)
    assert "2 done" in marevo("info", tmp_path).stdout
    assert "over budget  strategy=race" in marevo("info", tmp_path).stdout
    assert "2 to do" in marevo(*sweep, "--steps", "4e5", "--dry-run", "--out", tmp_path).stdout
    marevo("sweep", "--steps", "4e5", "--out", tmp_path, ranks=2)
    for row in manifest(tmp_path):
        assert read(tmp_path / row["file"], "steps").sum() >= 4e5
    assert "not cut" in marevo(*sweep, "--steps", "1e5", "--out", tmp_path, status=2).stderr


def test_a_new_sweep_validates_by_evaluations(tmp_path):
    marevo(
        "sweep", *SMALL_SUITE, "--mu=1", "--lambda=9,49", "--evaluations=2500", "--out", tmp_path
    )
    assert [len(validated(tmp_path / row["file"])) for row in manifest(tmp_path)] == [2, 2]
