"""The standard figures of a run or a sweep, drawn with no display."""

import sys
from collections.abc import Iterator
from itertools import combinations, islice
from pathlib import Path

import pandas as pd
from matplotlib.axes import Axes

from marevo import plot
from marevo.errors import InputError
from marevo.plot import style
from marevo.plot.curves import Abscissa
from marevo.plot.scores import INCHES_A_ROW
from marevo.run import load
from marevo.suites import suites_of
from marevo.sweeps import cell_names, cell_scores, finished_scores, load_sweep, swept_options

Figures = Iterator[tuple[str, Axes]]

MOST_BANDS = 4
MOST_CELLS = 40
MOST_HEAT_MAPS = 10
MOST_SUITES = 12


def _axes(height: float = style.SIZE[1]) -> Axes:
    return style.PaperFigure(figsize=(style.SIZE[0], height), layout="constrained").add_subplot()


def _note(message: str) -> None:
    print(f"marevo: {message}", file=sys.stderr)


def run_figures(path: Path, baselines: pd.DataFrame | None, x: Abscissa) -> Figures:
    run = load(path, population=False)
    done = len(run.generations)
    yield "learning-curve", plot.learning_curve(run, baselines, x=x, ax=_axes())
    if not run.finished:
        _note(f"the run is unfinished: {run.progress} are done")

    last = -(-done // 4)
    episodes = run.episodes(last).assign(agent=f"best, generations {done - last} to {done - 1}")
    if baselines is not None:
        keys = ["level_seed", "difficulty", "type"]
        same_levels = baselines.drop_duplicates(["agent", *keys]).merge(episodes[keys])
        episodes = pd.concat([episodes, same_levels])
    yield "wins-by-level", plot.wins_by_level(episodes, ax=_axes())
    yield "endings", plot.endings(episodes, ax=_axes())
    yield "diversity", plot.diversity(run, x=x, ax=_axes())
    yield "family-tree", plot.family_tree(run, ax=_axes())
    if run.options["strategy"] == "nsga2":
        yield "front", plot.front(run, ax=_axes())
    if run.options["strategy"] == "map-elites":
        yield "archive", plot.archive(run, ax=_axes())
    if run.options.get("islands", 1) > 1:
        yield "islands", plot.islands(run, x=x, ax=_axes())


def _leading(ranking: pd.Index, most: int, figure: str) -> pd.Index:
    if len(ranking) > most:
        _note(f"{figure} shows the {most} leading cells of {len(ranking)}")
    return ranking[:most]


def _vary_apart(sweep: pd.DataFrame, options: tuple[str, str]) -> bool:
    """Not if one's value tells the other's, as in a table of cells: a map would be one diagonal."""
    pairs = sweep[list(options)].drop_duplicates()
    return bool(len(pairs) > pairs.nunique().max())


def sweep_figures(folder: Path, x: Abscissa) -> Figures:
    sweep = load_sweep(folder)
    for status, count in sweep["status"].value_counts().items():
        if status != "finished":
            _note(f"{status}: {count} of {len(sweep)} runs")
    if not sweep["generations_done"].any():
        raise InputError(f"{folder}: no generation is done yet")
    if not sweep["baseline"].count():
        _note("no baseline is drawn, since playing one needs the compiled library")

    # Never by the test score, which is kept for reporting. Runs on one level have no validation.
    validated = sweep["champion_validation"][sweep["status"] == "finished"].notna().all()
    criterion = "champion_validation" if validated else "last_best"
    curves = load_sweep(folder, per="generation")
    # Only cells of one suite can be ranked, so each suite gets figures of its own.
    suites = suites_of(sweep, criterion)
    started = suites[sweep["generations_done"] > 0].unique()
    if len(started) > MOST_SUITES:
        _note(f"the figures show the first {MOST_SUITES} suites of {len(started)}")
    for suite in started[:MOST_SUITES]:
        own = sweep[suites == suite] if len(started) > 1 else sweep
        common = own[[name for name in swept_options(sweep) if name not in swept_options(own)]]
        words = "".join(f"-{name}-{value}" for name, value in common.iloc[0].dropna().items())
        for name, ax in _suite_figures(own, curves[curves["file"].isin(own["file"])], criterion, x):
            yield name + words, ax


def _suite_figures(
    sweep: pd.DataFrame, curves: pd.DataFrame, criterion: str, x: Abscissa
) -> Figures:
    cells = cell_names(sweep)
    means = sweep.assign(finished=finished_scores(sweep, criterion)).groupby(cells, sort=False)
    order = ["finished", "mean_best"]
    ranking = means[order].mean().sort_values(order, ascending=False).index

    curves = curves.assign(cell=cell_names(curves))
    curves = curves[curves["cell"].isin(_leading(ranking, MOST_BANDS, "each curve figure"))]
    yield "learning-curve", plot.bands(curves, x=x, ax=_axes())
    if curves["validation"].count():
        yield "validation", plot.bands(curves, "validation", x=x, ax=_axes())
    spread = "behaviour_diversity" if curves["behaviour_diversity"].count() else "diversity"
    yield "diversity", plot.bands(curves, spread, x=x, ax=_axes())

    if (sweep["status"] == "finished").any():
        scores = cell_scores(sweep)[_leading(ranking, MOST_CELLS, "the chart of cells")]
        ax = _axes(style.height_for(scores.shape[1], INCHES_A_ROW))
        yield "cells", plot.intervals(scores, style.label_of("champion_test"), ax=ax)
        pairs = (pair for pair in combinations(swept_options(sweep), 2) if _vary_apart(sweep, pair))
        for y, across in islice(pairs, MOST_HEAT_MAPS):
            yield f"heat-map-{y}-{across}", plot.heat_map(sweep, across, y, criterion, ax=_axes())
