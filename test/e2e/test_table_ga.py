"""The lookup-table GA, and that genomes and strategies combine freely."""

import re

import h5py
import numpy as np
import pytest
from harness import SMALL_SUITE, marevo


def choices(option):
    return re.search(rf"--{option} (\S+)", marevo("evolve", "--help").stdout)[1].split("|")


def evolve(path, *arguments, **options):
    """The run's results, and its attributes."""
    marevo("evolve", "--out", path, "--seed", 1, *arguments, **options)
    with h5py.File(path) as run:
        names = ("best", "fitness", "parents", "bred_from", "endings", "champion_test")
        return {name: run[name][()] for name in names}, dict(run.attrs)


def test_the_defaults_are_the_articles(tmp_path):
    run, options = evolve(tmp_path / "run.h5", "--genome", "table", "--generations", 50)
    article = {
        "strategy": "roulette",
        "mu": 1,
        "lambda": 9,
        "crossover": 1,
        "swap_share": 0.3,
        "swaps": 153,
        "mutation": 0,
        "edition": 2009,
        "difficulties": "0",
        "types": "0",
        "level_seeds": "1",
        "length": 200,
        "time_limit": 100,
        "mode": 2,
    }
    stored = {name: options[name] for name in article}
    assert {
        name: v.decode() if isinstance(v, bytes) else v for name, v in stored.items()
    } == article
    assert run["fitness"].shape == (50, 10)
    # The elite plays last, unchanged.
    np.testing.assert_array_equal(run["fitness"][1:, -1], run["best"][:-1])
    with h5py.File(tmp_path / "run.h5") as file:
        np.testing.assert_array_equal(run["best"], file["best_distance"][:, 0, 0])


def test_most_runs_win_within_500_generations(tmp_path):
    wins = 0
    for seed in range(1, 11):
        path = tmp_path / f"{seed}.h5"
        marevo("evolve", "--genome", "table", "--generations", 500, "--seed", seed, "--out", path)
        with h5py.File(path) as run:
            wins += run["endings"][:, 0, 0].any()
    assert wins >= 6


@pytest.mark.parametrize(
    ("genome", "strategy"),
    [
        (genome, strategy)
        for genome in choices("genome")
        for strategy in choices("strategy")
        if genome != "FILE"
        and strategy != "es"  # test_genomes.py has it
        and (genome, strategy) not in (("table", "race"), ("network", "race"))
    ],
)
def test_every_genome_evolves_by_every_strategy(tmp_path, genome, strategy):
    level = ["--length", 80, "--time-limit", 1, "--difficulties", 1, "--types", 0]
    population = ["--mu", 2, "--lambda", 7, "--generations", 4, "--level-seeds", 1]
    run, _ = evolve(
        tmp_path / "run.h5", "--genome", genome, "--strategy", strategy, *level, *population
    )
    assert run["fitness"].shape == (4, {"comma": 7, "race": 2, "map-elites": 45}.get(strategy, 9))
    assert (run["bred_from"][1:] == -1).all() == (strategy == "random")
    if strategy in ("plus", "roulette"):
        np.testing.assert_array_equal(run["fitness"][1:, 7], run["best"][:-1])


@pytest.mark.parametrize(
    "setup",
    [
        ["--genome", "table"],
        ["--genome", "table", "--strategy", "plus", "--suite", "paper", *SMALL_SUITE],
        ["--genome", "v1", "--strategy", "roulette", *SMALL_SUITE],
    ],
    ids=["article", "table-plus-paper", "rules-roulette"],
)
def test_a_run_resumed_on_other_ranks_equals_an_unbroken_one(tmp_path, setup):
    whole = evolve(tmp_path / "whole.h5", *setup, "--generations", 30)
    evolve(tmp_path / "parts.h5", *setup, "--generations", 11, ranks=2)
    parts = evolve(tmp_path / "parts.h5", "--resume", "--generations", 30, ranks=3)
    np.testing.assert_equal(parts, whole)


@pytest.mark.parametrize("genome", ["table", "v1"])
def test_only_allowed_keys_are_ever_pressed(tmp_path, genome):
    keys = ["--allowed-keys", "right,jump", "--mutation", 0.5]
    run, _ = evolve(
        tmp_path / "run.h5", "--genome", genome, *keys, *SMALL_SUITE, "--generations", 9
    )
    assert set(np.unique(run["parents"][..., -1])) == {0, 2, 8, 10}


@pytest.mark.parametrize(("mutation", "values"), [(0, 1), (0.1, 32)])
def test_only_mutation_makes_new_values(tmp_path, mutation, values):
    table = tmp_path / "right.table"
    table.write_text("2\n" * 512)
    setup = ["--start-from", ",".join([str(table)] * 10), "--mutation", mutation]
    run, _ = evolve(tmp_path / "run.h5", "--genome", "table", *setup, "--generations", 5)
    assert len(np.unique(run["parents"])) == values


def test_a_table_file_plays_as_the_run_that_it_came_from(tmp_path):
    path, table = tmp_path / "run.h5", tmp_path / "best.table"
    run, _ = evolve(path, "--genome", "table", "--generations", 20)
    table.write_text(marevo("rules", path).stdout)
    np.testing.assert_array_equal(np.loadtxt(table).ravel(), run["parents"][-1, 0, :, 0])
    for agent in ([path, "--level-seeds", 1], [table, "--suite", "article"]):
        row = marevo("evaluate", *agent, "--format", "csv").stdout.splitlines()[1]
        assert float(row.split(",")[8]) == run["best"][-1]


@pytest.mark.parametrize("strategy", ["random", "comma"])
def test_on_one_level_the_champion_is_the_best_found(tmp_path, strategy):
    path = tmp_path / "run.h5"
    setup = ["--genome", "table", "--strategy", strategy, "--mutation", 0.5]
    run, _ = evolve(path, *setup, "--generations", 20)
    assert run["best"][-1] < run["best"].max()
    for finished in (1, 0):
        with h5py.File(path, "r+") as file:
            file["finished"][()] = finished
        row = marevo("evaluate", path, "--level-seeds", 1, "--format", "csv").stdout.splitlines()[1]
        assert float(row.split(",")[8]) == run["best"].max()


@pytest.mark.parametrize(("is_old", "length"), [(False, 200), (True, 320)])
def test_a_sweep_keeps_the_length_that_it_began_with(tmp_path, is_old, length):
    sweep = ["sweep", "--genome", "table", "--mu", "1,2", "--generations", 2, "--out", tmp_path]
    marevo(*sweep)
    if is_old:  # the first release wrote no such line
        options = tmp_path / "sweep.conf"
        options.write_text(options.read_text().replace("defaults = 0.3\n", ""))
        for path in tmp_path.glob("*.h5"):
            path.unlink()
    marevo(*sweep, "--repeats", 2)
    lengths = []
    for path in tmp_path.glob("*.h5"):
        with h5py.File(path) as file:
            lengths.append(file.attrs["length"])
    assert lengths == [length] * 4
