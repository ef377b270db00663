import io
import os
import shutil
import subprocess
import sys

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from samples import evolve, spoil_sweep, wind_back
from scipy import stats

import marevo
from marevo import plot
from marevo.__main__ import main


def lines(ax):
    return {line.get_label(): line.get_xydata() for line in ax.lines}


def texts(artists):
    return [artist.get_text() for artist in artists]


def test_a_learning_curve_shows_the_run_and_baselines_on_its_seeds(run_path, baseline_path):
    run, settings = marevo.load(run_path), dict(matplotlib.rcParams)
    _, ax = pyplot.subplots()
    baselines = marevo.load_episodes(baseline_path).sample(frac=1, random_state=1)
    assert plot.learning_curve(run, baselines, x="evaluations", smooth=1, ax=ax) is ax
    drawn, table = lines(ax), run.generations
    np.testing.assert_array_equal(drawn["best"], table[["evaluations", "best"]])
    np.testing.assert_array_equal(drawn["population mean"][:, 1], table["mean"])
    np.testing.assert_array_equal(drawn["validation"][:, 0], [400, 800, 1200])
    # The file lists 2 agents x 80 generations x 2 seeds x 4 levels.
    in_order = pd.read_csv(baseline_path)["fitness"].to_numpy().reshape(2, 80, 8).sum(axis=2) / 2
    np.testing.assert_allclose(drawn["hand-v1"][:, 1], in_order[0])
    champion = run.champion.generation
    assert drawn["run.h5"][champion, 1] == pytest.approx(table["best"][champion])
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Evaluations", "Fitness")

    ax = plot.learning_curve(run, "hand-v1", smooth=5)
    assert lines(ax)["hand-v1"][10, 1] == pytest.approx(in_order[0, 8:13].mean())
    assert "moving mean of 5" in ax.get_ylabel()
    assert dict(matplotlib.rcParams) == settings


def test_the_legend_has_the_champion_and_nothing_that_is_not_drawn(run_path, tmp_path):
    run = marevo.load(run_path)
    star = lines(plot.learning_curve(run))[
        f"champion: {run.champion.validation:,.0f} in validation"
    ]
    assert star.tolist() == [[run.champion.generation, run.champion.validation]]

    small = {"generations": 3, "length": 80, "seed": 1}
    short = marevo.evolve(out=tmp_path / "short.h5", **small)
    one_level = marevo.evolve(out=tmp_path / "table.h5", genome="table", **small)
    for run, count in ((short, 3), (one_level, 2)):
        ax = plot.learning_curve(run)
        labels = texts(ax.get_legend().texts)
        assert len(labels) == count
        assert all(np.isfinite(lines(ax)[label]).all(axis=1).any() for label in labels)


def test_a_baseline_is_drawn_only_where_it_played(run_path):
    run = marevo.load(run_path)
    early = run.evaluate("hand-v1", level_seeds=run.dataset["level_seed"].values[:10].flat)
    scores = lines(plot.learning_curve(run, early))["hand-v1"][:, 1]
    assert list(np.isnan(scores)) == [False] * 10 + [True] * 70
    for unfit in (run.evaluate("hand-v1", level_seeds=[1]), early[early["type"] == 0]):
        with pytest.raises(marevo.InputError, match="has not played this run's levels and seeds"):
            plot.learning_curve(run, unfit)


def test_wins_endings_and_diversity(run_path, baseline_path):
    episodes = marevo.load_episodes(baseline_path)
    hand = episodes[episodes["agent"] == "hand-v1"]
    ax = plot.wins_by_level(episodes)
    assert texts(ax.get_xticklabels()) == ["1", "5", "1", "5"]
    assert texts(ax.texts) == ["overground", "underground"]
    expected = hand.query("difficulty == 5 and type == 0")["won"].mean()
    assert ax.containers[0][1].get_height() == pytest.approx(expected)

    ax = plot.endings(episodes)
    shares = dict(zip(texts(ax.get_xticklabels()), ax.containers[0].datavalues, strict=True))
    assert shares == pytest.approx({name: (hand["ending"] == name).mean() for name in shares})
    assert sum(shares.values()) == pytest.approx(1)

    run = marevo.load(run_path)
    drawn = plot.diversity(run, smooth=1).lines[-1].get_ydata()
    np.testing.assert_array_equal(drawn, run.generations["behaviour_diversity"])
    drawn = plot.diversity(run, of="genes", smooth=1).lines[-1].get_ydata()
    np.testing.assert_array_equal(drawn, run.generations["diversity"])


def test_names_stay_text(baseline_path):
    names = {"hand-v1": r"$\nonsense$.rules", "run.h5": "_mine.h5"}
    ax = plot.endings(marevo.load_episodes(baseline_path).replace({"agent": names}))
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        ax.figure.savefig(svg := io.StringIO(), format="svg")
    assert all(name in svg.getvalue() for name in names.values())


def test_figures_of_a_sweep_mark_what_is_not_finished(sweep_path, tmp_path):
    folder = spoil_sweep(sweep_path, tmp_path / "grid")
    curves = marevo.load_sweep(folder, per="generation")
    ax = plot.bands(curves[curves["mu"] == 1], x="evaluations", smooth=1)
    names = ["lambda=4 (1 of 3 runs, unfinished)", "lambda=10 (2 of 3 runs)", "lambda=12"]
    assert texts(ax.get_legend().texts) == [*names, "forward-jump"]
    last = curves[(curves["mu"] == 1) & (curves["lambda"] == 12) & (curves["generation"] == 49)]
    np.testing.assert_allclose(lines(ax)["lambda=12"][-1], [650, last["best"].mean()])
    band = ax.collections[-1].get_paths()[0].vertices
    expected = stats.t.interval(0.95, 2, last["best"].mean(), last["best"].sem())
    np.testing.assert_allclose(np.unique(band[band[:, 0] == 650, 1]), expected)

    sweep = marevo.load_sweep(folder)
    ax = plot.heat_map(sweep, "lambda", "mu")
    means = sweep[sweep["status"] == "finished"].pivot_table("champion_validation", "mu", "lambda")
    np.testing.assert_allclose(ax.images[0].get_array().filled(np.nan), means)
    assert texts(ax.get_xticklabels()) == ["4", "10", "12"]
    assert texts(ax.texts)[:2] == ["0 of 3", f"{means.loc[1, 10]:,.0f}\n2 of 3"]

    ax = plot.intervals(marevo.cell_scores(sweep))
    assert texts(ax.get_yticklabels())[1:3] == ["mu=1, lambda=10 (2 of 3)", "mu=1, lambda=12"]
    assert lines(ax)["mean"][5, 0] == pytest.approx(
        sweep["champion_test"][(sweep["mu"] == 2) & (sweep["lambda"] == 12)].mean()
    )


RUN_FIGURES = ["learning-curve", "wins-by-level", "endings", "diversity", "family-tree"]


def test_a_report_needs_no_display_and_no_binary(run_path, baseline_path, tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "marevo", "report", run_path, "--baseline", baseline_path],
        cwd=tmp_path,
        env={**os.environ, "MPLBACKEND": "tkagg", "DISPLAY": "", "MAREVO": "absent"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stdout.split() == [f"run-report/{name}.png" for name in RUN_FIGURES]
    for path in done.stdout.split():
        assert pyplot.imread(tmp_path / path).shape[:2] == (760, 1280)


def test_a_report_of_a_table_on_one_level(tmp_path):
    options = ["--genome", "table", "--generations", 1, "--level-seeds", 1]
    path = evolve(tmp_path / "run.h5", *options)
    assert main(["report", str(path), "--out", str(tmp_path), "--format", "pdf"]) == 0
    assert {path.stem for path in tmp_path.glob("*.pdf")} == set(RUN_FIGURES)
    assert b"Type3" not in (tmp_path / "endings.pdf").read_bytes()


def test_reports_of_sweeps(sweep_path, mixed_sweep_path, tmp_path, capsys):
    folder = spoil_sweep(sweep_path, tmp_path / "grid")
    assert main(["report", str(folder), "--out", str(tmp_path / "a"), "--by", "evaluations"]) == 0
    names = {"learning-curve", "validation", "diversity", "cells", "heat-map-mu-lambda"}
    assert {path.stem for path in (tmp_path / "a").iterdir()} == names
    notes = capsys.readouterr().err
    assert "failed: 1 of 18 runs" in notes
    assert "4 leading cells of 6" in notes

    assert main(["report", str(mixed_sweep_path), "--out", str(tmp_path / "b")]) == 0
    assert len(list((tmp_path / "b").glob("heat-map-*"))) == 2  # one for each suite of v1


def test_a_report_refuses_bad_input_and_writes_nothing(run_path, sweep_path, tmp_path, capsys):
    empty = wind_back(run_path, tmp_path / "empty.h5", 0)
    out = tmp_path / "out"
    for arguments, message in [
        ([tmp_path / "absent.h5"], "No such file"),
        ([tmp_path], "no manifest.csv"),
        ([empty], "no generation is done yet"),
        ([run_path, "--baseline", empty], "not UTF-8 text"),
        ([sweep_path, "--baseline", "a.csv"], "--baseline needs one run"),
        ([run_path, "--out", empty], "--out needs a folder"),
    ]:
        assert main(["report", "--out", str(out), *map(str, arguments)]) == 2
        assert message in capsys.readouterr().err
    assert not out.exists()


def test_a_report_of_a_sweep_that_has_barely_started(sweep_path, tmp_path, capsys):
    shutil.copy(sweep_path / "manifest.csv", tmp_path)
    arguments = ["report", str(tmp_path), "--out", str(tmp_path / "out")]
    assert main(arguments) == 2
    first = min(sweep_path.glob("*.h5"))
    wind_back(first, tmp_path / first.name, 10)
    assert main(arguments) == 0
    assert {path.stem for path in (tmp_path / "out").iterdir()} == {"learning-curve", "diversity"}
    assert "missing: 17 of 18 runs" in capsys.readouterr().err
    shutil.copy(first, tmp_path)
    assert main(arguments) == 0
    assert (tmp_path / "out" / "cells.png").exists()
