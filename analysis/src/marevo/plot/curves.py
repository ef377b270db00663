"""Figures of progress, by generation, by evaluations or by steps played."""

from typing import Any, Literal, get_args

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter

from marevo.episodes import level_fitness
from marevo.errors import InputError, check_choice
from marevo.plot import style
from marevo.run import Run
from marevo.statistics import interval
from marevo.suites import baseline_of, check_one_suite, suite_text
from marevo.sweeps import CURVES, cell_names

Abscissa = Literal["generation", "evaluations", "steps"]

BASELINE_COLOURS = (style.VERMILION, style.GREEN, style.PURPLE, style.ORANGE)
MOST_BAND_POINTS = 250


def _window(smooth: int | None, generations: int, parts: int = 40) -> int:
    """By default one of the run's `parts`, and odd, so that it centres on a generation."""
    if smooth is not None and smooth < 1:
        raise InputError(f"smooth is {smooth}, not 1 or more")
    return smooth or generations // (2 * parts) * 2 + 1


def _smoothed(values: Any, window: int) -> Any:
    return values.rolling(window, center=True, min_periods=1).mean().where(values.notna())


def _abscissa(run: Run, x: Abscissa) -> pd.Series:
    check_choice("x", x, get_args(Abscissa))
    if run.generations.empty:
        raise InputError(f"{run.path}: no generation is done yet")
    along = run.generations.reset_index()[x]
    return along.cumsum() if x == "steps" else along


def _trace(ax: Axes, x: pd.Series, y: pd.Series, window: int, **look: Any) -> None:
    ax.plot(x, _smoothed(y, window), linewidth=1.5, marker="o" if y.count() == 1 else "", **look)


def _faint(ax: Axes, x: pd.Series, y: pd.Series) -> None:
    ax.plot(x, y, color=style.BLUE, linewidth=0.4, alpha=0.22, zorder=1.5)


def _finish(ax: Axes, x: Abscissa, y_label: str, window: int) -> Axes:
    ax.set_xlabel("Game steps played" if x == "steps" else style.label_of(x))
    ax.set_ylabel(y_label + (f"\n(moving mean of {window} generations)" if window > 1 else ""))
    ax.xaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10], integer=True))
    ax.xaxis.set_major_formatter(EngFormatter() if x == "steps" else style.thousands)
    ax.yaxis.set_major_formatter(style.thousands)
    ax.margins(x=0.01)
    style.legend_above(ax)
    return ax


def baseline_curves(run: Run, baselines: Any) -> pd.DataFrame:
    """What each agent scores on each generation's seeds, or NaN where it has not played them.

    One that has played the test seeds instead gets its mean on those throughout.
    """
    data = run.dataset
    seeds, test_seeds = data["level_seed"].values, data["test_seed"].values
    if not isinstance(episodes := baselines, pd.DataFrame):
        agents = baselines if isinstance(baselines, list | tuple) else [baselines]
        episodes = run.evaluate(*agents, level_seeds=seeds)
    check_one_suite([suite_text(run.suite), *episodes.get("scored_on", [])])
    levels = list(zip(data["difficulty"].values, data["type"].values, strict=True))
    fitness = level_fitness(episodes).reindex(columns=levels).sum(axis=1, skipna=False)
    curves = {}
    for agent in episodes["agent"].unique():
        scores = fitness[agent].reindex(seeds.ravel()).to_numpy().reshape(seeds.shape).mean(axis=1)
        if not np.isnan(scores).all():
            curves[agent] = scores
        elif not np.isnan(tested := fitness[agent].reindex(test_seeds).to_numpy().mean()):
            curves[f"{agent} (test)"] = np.full(len(seeds), tested)
        else:
            raise InputError(
                f"the baseline {agent} has not played this run's levels and seeds: evaluate it "
                f"with the run's suite options and --level-seeds {run.path}"
            )
    return pd.DataFrame(curves)


def learning_curve(
    run: Run,
    baselines: Any = None,
    *,
    x: Abscissa = "generation",
    smooth: int | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Each generation's best and mean fitness, the validation scores, and the champion's.

    `baselines` are agents, which then play the run's own seeds, or their episodes. Lines are moving
    means over `smooth` generations, by default about a fortieth of the run, with the best's raw
    values faint behind them.
    """
    along = _abscissa(run, x)
    window = _window(smooth, len(along))
    others = pd.DataFrame() if baselines is None else baseline_curves(run, baselines)
    table = run.generations
    ax = style.prepare(ax)
    _faint(ax, along, table["best"])
    _trace(ax, along, table["best"], window, color=style.BLUE, label="best", zorder=2.5)
    if not table["mean"].equals(table["best"]):  # a population of one would hide it
        _trace(ax, along, table["mean"], window, color=style.SKY, label="population mean")
    validated = table["validation"].notna().to_numpy()
    dots = along[validated], table["validation"][validated]
    ax.plot(*dots, "o", color=style.BLACK, markersize=3, label="validation", zorder=3)
    if champion := run.champion:
        point = along[champion.generation], champion.validation
        label = f"champion: {champion.validation:,.0f} in validation"
        ax.plot(*point, "*", mfc=style.YELLOW, mec=style.BLACK, ms=12, label=label, zorder=2.9)
    for i, (agent, scores) in enumerate(others.items()):
        look = {"color": style.nth(BASELINE_COLOURS, i), "ls": style.nth(style.DASHES[1:], i)}
        _trace(ax, along, scores, window, label=style.literal(agent), **look)
    if ax.dataLim.ymin >= 0:
        ax.set_ylim(bottom=0)
    return _finish(ax, x, "Fitness", window)


def diversity(
    run: Run,
    *,
    of: Literal["behaviour", "genes"] = "behaviour",
    x: Abscissa = "generation",
    smooth: int | None = None,
    ax: Axes | None = None,
) -> Axes:
    """How often two individuals of a generation end an episode in different places.

    Or, `of="genes"`, the share of genes in which they differ, which mostly counts the order of
    their rules. A run of format 1 has only that.
    """
    check_choice("of", of, ("behaviour", "genes"))
    along = _abscissa(run, x)
    window = _window(smooth, len(along))
    known = "behaviour_diversity" in run.generations.dropna(axis=1, how="all")
    name = "behaviour_diversity" if known and of == "behaviour" else "diversity"
    ax = style.prepare(ax)
    _faint(ax, along, run.generations[name])
    _trace(ax, along, run.generations[name], window, color=style.BLUE)
    _finish(ax, x, style.label_of(name), window)
    ax.set_ylim(bottom=0)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    return ax


def islands(
    run: Run, *, x: Abscissa = "generation", smooth: int | None = None, ax: Axes | None = None
) -> Axes:
    """Each island's best fitness."""
    along = _abscissa(run, x)
    window = _window(smooth, len(along))
    fitness = run.dataset["fitness"].values
    best = fitness.reshape(len(along), run.options.get("islands", 1), -1).max(axis=2)
    ax = style.prepare(ax)
    for i, values in enumerate(best.T):
        label = f"island {i}" if best.shape[1] <= len(style.COLOURS) else None
        _trace(ax, along, pd.Series(values), window, color=style.nth(style.COLOURS, i), label=label)
    return _finish(ax, x, style.label_of("best"), window)


def _repeats(cell: pd.DataFrame, x: str, value: str) -> tuple[pd.DataFrame, str]:
    """A column for each run, as far as all have come, and a note of any that are left out."""
    finished = cell[cell["status"] == "finished"]
    used = (cell if finished.empty else finished).dropna(subset=["generation"])
    count, planned = used["file"].nunique(), cell["file"].nunique()
    if finished.empty:
        note = f" ({count} of {planned} runs, unfinished)"
    else:
        note = f" ({count} of {planned} runs)" if count < planned else ""
    runs = used.pivot(index=x, columns="file", values=value)
    if x == "steps_done":  # no two runs end a generation at the same step
        runs = runs.dropna(how="all").astype(float).ffill()
    return runs.dropna(), note


def bands(
    curves: pd.DataFrame,
    value: str = "best",
    *,
    x: Abscissa = "generation",
    smooth: int | None = None,
    ax: Axes | None = None,
) -> Axes:
    """For each cell of a sweep, the mean over its repeats, in a 95% interval, and the baseline.

    `curves` is `load_sweep(folder, per="generation")`, or some of its rows. A cell is drawn from
    its finished runs, or if it has none from those under way; the legend notes either.
    """
    if "generation" not in curves:
        raise InputError('this needs load_sweep(folder, per="generation")')
    check_choice("x", x, get_args(Abscissa))
    values = [name for name in CURVES if name != "evaluations_done"]
    check_choice("value", value, [*values, "behaviour_diversity"])
    cells = curves.groupby(cell_names(curves).to_numpy(), sort=False)
    if not curves[value].count():
        raise InputError(f"no run has a value of {value} yet")
    shortest = int(cells["generation"].max().min()) + 1
    # A validation score is a mean over many seeds already.
    window = _window(smooth, 0 if value == "validation" else shortest, parts=12)
    ax = style.prepare(ax)
    for i, (name, cell) in enumerate(cells):
        runs, note = _repeats(cell, x if x == "generation" else f"{x}_done", value)
        points = np.linspace(0, len(runs) - 1, min(len(runs), MOST_BAND_POINTS))
        runs = _smoothed(runs.astype(float), window).iloc[points.round().astype(int)]
        along, colour = runs.index.to_numpy(float), style.nth(style.COLOURS, i)
        ax.plot(
            along,
            runs.mean(axis=1).to_numpy(float),
            color=colour,
            linestyle=style.nth(style.DASHES, i),
            linewidth=1.5,
            marker="o" if len(runs) == 1 else "",
            label=style.literal(name) + note,
        )
        if not runs.empty:
            low, high = interval(runs.to_numpy())
            ax.fill_between(along, low, high, color=colour, alpha=0.15, linewidth=0)
    if baseline := baseline_of(curves, value):
        ax.axhline(baseline[1], label=style.literal(baseline[0]), **style.BASELINE)
    return _finish(ax, x, style.label_of(value), window)
