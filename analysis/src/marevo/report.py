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
from marevo.run import load, suite_options
from marevo.run_file import open_run
from marevo.sweep import cell_names, cell_scores, finished_scores, load_sweep, swept_options

Figures = Iterator[tuple[str, Axes]]

MOST_BANDS = 4
MOST_CELLS = 40
MOST_HEAT_MAPS = 10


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

    with open_run(folder / sweep["file"][sweep["generations_done"] > 0].iloc[0]) as file:
        for option in filter(suite_options(file).__contains__, swept_options(sweep)):
            _note(f"each cell is scored by its own {option}: compare only those that share it")

    # Never by the test score, which is kept for reporting. Runs on one level have no validation.
    validated = sweep["champion_validation"][sweep["status"] == "finished"].notna().all()
    criterion = "champion_validation" if validated else "last_best"
    cells = cell_names(sweep)
    means = sweep.assign(finished=finished_scores(sweep, criterion)).groupby(cells, sort=False)
    order = ["finished", "mean_best"]
    ranking = means[order].mean().sort_values(order, ascending=False).index

    curves = load_sweep(folder, per="generation")
    curves["cell"] = cell_names(curves)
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
