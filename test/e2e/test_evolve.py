"""One run: its file, its champion and its options; and `evaluate`."""

import io
import re

import h5py
import numpy as np
import pandas as pd
import pytest
import xarray as xr
from harness import SMALL_SUITE, marevo
from scipy import stats


def evolve(folder, *options):
    path = folder / "run.h5"
    marevo("evolve", "--seed", "4", *SMALL_SUITE, "--out", path, *options)
    return path


def load(path):
    return xr.load_dataset(path, engine="h5netcdf")


def episodes(*arguments, **options):
    done = marevo("evaluate", *arguments, "--format", "csv", **options)
    return pd.read_csv(io.StringIO(done.stdout), float_precision="round_trip")


def scores(*arguments):
    return episodes(*arguments).groupby("level_seed").fitness.sum()


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return evolve(tmp_path_factory.mktemp("run"), "--generations", "60", "--save-population")


def test_the_file_has_the_promised_names_and_true_statistics(path):
    run = load(path)
    assert run.parents.dims == ("generation", "parent", "rule", "column")
    assert run.parents.shape == (60, 5, 20, 12)
    assert run.level_seed.dims == ("generation", "seed")
    assert (run.generations_done, run.format_version, run.agent_version, run.mu) == (60, 3, 1, 5)
    np.testing.assert_equal(run.evaluations.values, 50 * np.arange(1, 61))
    table = run.fitness.to_pandas()
    for name, statistic in {
        "best": "max",
        "worst": "min",
        "mean": "mean",
        "median": "median",
        "sd": "std",
    }.items():
        np.testing.assert_allclose(run[name], table.agg(statistic, axis=1))
    genomes = run.population.values[-1].reshape(50, -1)
    differing = (genomes[:, None] != genomes[None]).mean(axis=2).sum() / (50 * 49)
    assert run.diversity[-1] == pytest.approx(differing)


def test_plus_keeps_the_best_and_ranks_children_above_equal_parents(path):
    run = load(path)
    order = np.argsort(-run.fitness.values, axis=1, kind="stable")[:, :5]
    np.testing.assert_equal(run.parent_index.values, order)
    np.testing.assert_equal(run.population.values[1:, 45:], run.parents.values[:-1])
    assert np.bincount(run.bred_from[1, :45]).tolist() == [9] * 5


def test_the_champion_is_chosen_by_validation_and_reported_by_test(path):
    run = load(path)
    assert np.flatnonzero(run.validation.notnull()).tolist() == [24, 49]
    seeds = ["--level-seeds", "2000000000..2000000049"]
    candidates = {g: scores(path, "--generation", g, *seeds).mean() for g in (24, 49, 59)}
    assert run.validation[49] == pytest.approx(candidates[49])
    assert run.champion_generation == max(candidates, key=candidates.get)
    np.testing.assert_allclose(run.champion_test, scores(path))
    assert run.level_seed.max() < 2_000_000_000


def test_fitness_is_the_mean_over_the_seeds_of_a_generation(tmp_path):
    seeds = ["--seeds-per-generation", "2", "--level-seeds", "5..7"]
    path = evolve(tmp_path, "--evaluations", "350", *seeds)
    run = load(path)
    assert run.level_seed.values.tolist() == [[5, 6], [7, 5], [6, 7]]
    assert run.best[1] == pytest.approx(
        scores(path, "--generation", 1, "--level-seeds", "7,5").mean()
    )


@pytest.mark.parametrize(("strategy", "size", "parentless"), [("comma", 45, 0), ("random", 50, 50)])
def test_the_controls_keep_no_elite(tmp_path, strategy, size, parentless):
    run = load(evolve(tmp_path, "--strategy", strategy, "--generations", "3", "--save-population"))
    assert run.fitness.shape == (3, size)
    assert (run.bred_from[2] == -1).sum() == parentless
    assert not (run.population.values[2] == run.parents.values[1, 0]).all(axis=(1, 2)).any()


def test_a_run_is_overwritten_only_by_force(tmp_path):
    path = evolve(tmp_path, "--generations", "2")
    before = path.read_bytes()
    assert "--force" in marevo("evolve", "--out", path, status=2).stderr
    assert path.read_bytes() == before
    with h5py.File(evolve(tmp_path, "--generations", "3", "--force")) as run:
        assert run["generations_done"][()] == 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--mutaton", "0.1"], "did you mean --mutation"),
        (["--mutation", "nan"], "finite"),
        (["--mutation", "0,1"], "point"),
        (["--mu", "-1"], "--mu: -1 is not from 1"),
        (["--lambda", "1.000"], "thousands"),
        (["--lambda", "99999999999999999999"], "--lambda"),
        (["--mu", "60000", "--lambda", "60000"], "limit is 100000"),
        (["--lambda", "90000", "--seeds-per-generation", "100"], "episodes"),
        (["--rules", "1001"], "1000"),
        (["--length", "20001"], "20000"),
        (["--level-seeds", "0..1999999999"], "limit"),
        (["--level-seeds", "2000000000"], "validation"),
        (["--strategy", "comma", "--lambda", "2"], "--lambda"),
        (["--swaps", "3"], "no use for --swaps"),
        (["--genome", "astar"], "not one of"),
        (["--generations", "2", "--evaluations", "200"], "not both"),
        (["--start-from", "absent.rules"], "absent.rules"),
        (["--seed"], "needs a value"),
    ],
)
def test_bad_options_are_refused_and_change_nothing(tmp_path, options, cause):
    assert cause in marevo("evolve", "--out", "run.h5", *options, cwd=tmp_path, status=2).stderr
    assert not list(tmp_path.iterdir())


def test_a_fault_is_reported_once_under_mpirun(tmp_path):
    done = marevo("evolve", "--out", tmp_path / "run.h5", "--mu", "x", ranks=3, status=2)
    assert done.stderr.count("marevo: ") == 1


def test_every_weight_counts():
    weights = {"distance": 2, "win": 3, "mode": 5, "time": 7, "death": -0.25, "kills": 42}
    weights |= {"stomp-kills": 12, "fire-kills": 4, "shell-kills": 17}
    options = [f"--weight-{name}={value}" for name, value in weights.items()]
    e = episodes("hand-v2", "--level-seeds", "0..19", *options)
    assert e.won.any() and e.stomp_kills.any() and e.fire_kills.any() and e.shell_kills.any()
    expected = e.distance * (2 - 0.25 * (1 - e.won)) + 3 * e.won + 5 * e["mode"] + 7 * e.time_left
    expected += 42 * e.kills + 12 * e.stomp_kills + 4 * e.fire_kills + 17 * e.shell_kills
    np.testing.assert_allclose(e.fitness, expected, rtol=1e-7)


def test_agents_are_compared_in_pairs_on_any_ranks():
    arguments = ["hand-v2", "hand-v1", "--level-seeds", "0..29", *SMALL_SUITE]
    e = episodes(*arguments)
    pd.testing.assert_frame_equal(e, episodes(*arguments, ranks=3))
    totals = e.pivot_table("fitness", "level_seed", "agent", "sum")
    interval = stats.ttest_rel(totals["hand-v2"], totals["hand-v1"]).confidence_interval()
    text = marevo("evaluate", *arguments, "--timing", ranks=3).stdout
    assert f"interval {interval.low:.2f} to {interval.high:.2f}" in text.splitlines()[-1]

    pattern = r"least (\S+) us, mean (\S+) us, median (\S+) us, most (\S+) us; \d+ of (\d+)"
    least, mean, median, most, count = map(float, re.search(pattern, text).groups())
    assert least <= min(mean, median) and max(mean, median) <= most
    assert count == (e[e.agent == "hand-v2"].steps - 1).sum()


def test_a_repeated_seed_is_no_new_evidence():
    once, often = (episodes("hand-v1", "--level-seeds", s) for s in ("9,3,5", "9,3,9,5,3,3,9"))
    pd.testing.assert_frame_equal(once, often)
    assert list(once.level_seed.unique()) == [9, 3, 5]


def test_a_run_file_brings_its_suite(tmp_path):
    run = tmp_path / "run.h5"
    marevo("evolve", "--generations", 1, "--length", 60, "--time-limit", 5, "--out", run)
    for arguments, suite in [
        (["hand-v1", "--level-seeds", run], "length 60, time limit 5"),
        ([run, "--length", 60], "length 60, time limit 5"),
        ([run, "--length", 100], "length 100, time limit 20"),
    ]:
        assert suite in marevo("evaluate", *arguments).stdout


def test_a_replay_never_replaces_a_run(path):
    assert "names a run file" in marevo("replay", path, "--out", path, "--force", status=2).stderr


@pytest.mark.parametrize("edition", [2009, 2010])
def test_short_levels_are_all_alike(edition):
    options = ["--edition", edition, "--length", 74, "--format", "tiles"]
    assert len({marevo("level", *options, "--difficulty", d).stdout for d in (0, 20)}) == 1
