"""The package beside h5py, xarray and the command line, and beside files that it must not harm."""

import shutil

import h5py
import harness
import numpy as np
import pandas as pd
import pytest
import xarray as xr

import marevo

ROWS = ["M-------", "XXXXXXXX"]


@pytest.mark.parametrize("kind", ["replay", "picture"])
def test_saving_replaces_only_its_own_kind(run_path, tmp_path, kind):
    evaluator, out = marevo.Evaluator(length=60), shutil.copy(run_path, tmp_path)
    page = getattr(evaluator, kind)("hand-v1")
    with pytest.raises(marevo.InputError, match="force=True"):
        page.save(out)
    assert marevo.load(out).finished
    for _ in range(2):
        page.save(tmp_path / "page")
    page.save(out, force=True)
    assert (tmp_path / "run.h5").read_bytes() == (tmp_path / "page").read_bytes()


@pytest.mark.parametrize("hold", [h5py.File, xr.open_dataset])
def test_a_run_that_is_held_open_is_sound(run_path, tmp_path, hold):
    out, evaluator = shutil.copy(run_path, tmp_path), marevo.Evaluator(length=60)
    with hold(out):
        assert evaluator.rules(out) == evaluator.rules(run_path)
        assert len(evaluator.evaluate(out, level_seeds=[1]))
        assert len(marevo.evolve(out=out, resume=True, generations=81).generations) == 81


def test_a_dataset_saves_as_netcdf(run_path, tmp_path):
    dataset = marevo.load(run_path).dataset
    dataset.to_netcdf(tmp_path / "r.nc")
    with xr.open_dataset(tmp_path / "r.nc") as saved:
        xr.testing.assert_equal(saved, dataset)


def test_xarray_reads_text_as_text(run_path):
    with xr.open_dataset(run_path) as run:
        assert (run.attrs["genome"], run["ending"].values[0]) == ("v1", "won")


def test_a_search_keeps_no_file(tmp_path):
    with pytest.raises(marevo.InputError, match=r"marevo\.evolve"):
        marevo.Search(out=tmp_path / "run.h5")


def test_a_run_is_evaluated_on_its_test_seeds(run_path):
    run = marevo.load(run_path)
    scores = marevo.agent_scores(run.evaluate(run.path))
    assert list(scores.iloc[:, 0]) == list(run.dataset["champion_test"].values)


def test_intervals_are_those_of_the_command_line():
    suite = {"length": 100, "difficulties": 5, "types": 0}
    episodes = marevo.Evaluator(**suite).evaluate("hand-v1", level_seeds=range(6))
    row = marevo.summarise(marevo.agent_scores(episodes)).iloc[0]
    options = [f"--{name}={value}" for name, value in suite.items()]
    report = harness.marevo("evaluate", "hand-v1", *options, "--level-seeds", "0..5").stdout
    assert f"{row['low']:.2f}" in report
    assert f"{row['high']:.2f}" in report


def test_intervals_cover_what_they_claim():
    table = marevo.summarise(pd.DataFrame(np.random.default_rng(1).normal(size=(6, 2000))), 0.99)
    assert ((table["low"] < 0) & (table["high"] > 0)).mean() > 0.984


def test_scores_of_different_suites_do_not_compare(tmp_path):
    grid = ["--length", "100,120", "--difficulties", 1, "--generations", 1, "--repeats", 2]
    harness.marevo("sweep", *grid, "--lambda", 2, "--out", tmp_path / "s")
    with pytest.raises(marevo.InputError, match="length=100, length=120"):
        marevo.compare(marevo.cell_scores(marevo.load_sweep(tmp_path / "s"), "champion_test"))


def test_a_sweeps_plots_show_the_blind_agent(sweep_path):
    sweep, curves = (marevo.load_sweep(sweep_path, per=per) for per in ("run", "generation"))
    run = marevo.load(sweep_path / sweep["file"][0])
    blind = marevo.agent_scores(run.evaluate("forward-jump")).mean().iloc[0]
    for ax in (
        marevo.plot.bands(curves),
        marevo.plot.intervals(marevo.cell_scores(sweep, "champion_test")),
    ):
        (line,) = (line for line in ax.lines if line.get_label() == "forward-jump")
    assert line.get_xdata()[0] == pytest.approx(blind)
    assert "forward-jump scores" in marevo.plot.heat_map(sweep, "mu", "lambda").get_title()


@pytest.mark.parametrize(
    "level",
    [ROWS, tuple(ROWS), np.array(ROWS), pd.Series(ROWS), [[*row] for row in ROWS]],
    ids=["list", "tuple", "array", "series", "cells"],
)
def test_bare_rows_are_one_level(level):
    episodes = marevo.Evaluator().evaluate("forward-jump", levels=level)
    assert list(episodes["ending"]) == ["won"]
