"""Figures that set cells or agents side by side."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from marevo.errors import InputError, check_choice
from marevo.plot import style
from marevo.statistics import summarise
from marevo.suites import baseline_of, check_one_suite, suites_of
from marevo.sweeps import finished_scores, swept_options

MOST_DOTS = 30
MOST_NUMBERED_SIDE = 10
INCHES_A_ROW = 0.28


def intervals(scores: pd.DataFrame, label: str = "Fitness", *, ax: Axes | None = None) -> Axes:
    """The mean of each column of `scores`, in its 95% interval, and a sweep's baseline.

    `scores` come from `cell_scores` or `agent_scores`. If they are few, each is drawn too.
    """
    summary = summarise(scores)
    ax = style.prepare(ax, "x", style.height_for(len(summary), INCHES_A_ROW))
    places = np.arange(len(summary))
    if len(scores) <= MOST_DOTS:
        dots = scores.to_numpy(float).ravel(), np.tile(places, len(scores))
        ax.plot(*dots, "|", color=style.GREY, markersize=7, label="one score")
    if (known := summary["low"].notna().to_numpy()).any():
        bounds = summary["low"][known], summary["high"][known]
        ax.hlines(places[known], *bounds, color=style.BLUE, label="95% interval")
    ax.plot(summary["mean"], places, "o", color=style.BLUE, markersize=5, label="mean")
    baselines = [scores.attrs.get("baselines", {}).get(cell) for cell in scores.columns]
    if known_baseline := next(filter(None, baselines), None):  # each suite has its own score
        heights = np.repeat([each[1] if each else np.nan for each in baselines], 2)
        rows = np.column_stack([places - 0.5, places + 0.5]).ravel()
        ax.plot(heights, rows, label=style.literal(known_baseline[0]), **style.BASELINE)
    names = [
        style.literal(name) + (f" ({n} of {len(scores)})" if n < len(scores) else "")
        for name, n in summary["n"].items()
    ]
    ax.set_yticks(places, names, fontsize="small")
    ax.set_ylim(len(summary) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)
    ax.set_xlabel(label)
    ax.locator_params(axis="x", nbins=5)
    ax.xaxis.set_major_formatter(style.thousands)
    style.legend_above(ax)
    return ax


def _positions(option: pd.Series) -> tuple[list[int], list[str]]:
    """Each run's place along an axis, and the names of the places."""
    codes, values = pd.factorize(option, sort=True)
    names = [style.literal(value) for value in values] + ["unused"] * option.hasnans
    return list(codes % len(names)), names


def _number(value: float, largest: float) -> str:
    return f"{value:,.0f}" if largest >= 100 else f"{value:.3g}"


def heat_map(
    sweep: pd.DataFrame,
    x: str,
    y: str,
    value: str = "champion_validation",
    *,
    ax: Axes | None = None,
) -> Axes:
    """The mean of the finished runs at each value of two options, over all other options.

    A square says so if some of its runs are not finished.
    """
    options = swept_options(sweep)
    check_choice("x", x, options)
    check_choice("y", y, [name for name in options if name != x])
    scores = finished_scores(sweep, value)
    if not scores.count():
        raise InputError(f"no finished run has a value of {value}")
    (columns, x_names), (rows, y_names) = _positions(sweep[x]), _positions(sweep[y])
    squares = scores.groupby([np.array(rows), np.array(columns)]).agg(["mean", "count", "size"])
    for _, suites in suites_of(sweep, value).groupby([np.array(rows), np.array(columns)]):
        check_one_suite(suites)

    ax = style.prepare(ax, grid=None)
    means = squares["mean"].unstack().sort_index(axis=1).to_numpy(float)
    image = ax.imshow(means, cmap="viridis", origin="lower", aspect="auto", interpolation="none")
    others = [name for name in options if name not in (x, y)]
    label = style.label_of(value) + (f"\n(mean over {', '.join(others)})" if others else "")
    if baseline := baseline_of(sweep, value):
        name, score = baseline
        ax.set_title(f"{style.literal(name)} scores {_number(score, abs(score))}", size="small")
    bar = ax.figure.colorbar(image, ax=ax, label=label)
    bar.ax.yaxis.set_major_formatter(style.thousands)
    bar.outline.set_visible(False)
    for (row, column), mean, count, planned in squares.itertuples():
        numbered = count > 0 and max(means.shape) <= MOST_NUMBERED_SIDE
        lines = [_number(mean, scores.abs().max())] if numbered else []
        lines += [f"{count} of {planned}"] if count < planned else []
        ink = "white" if count > 0 and image.norm(mean) < 0.55 else "black"
        ax.text(column, row, "\n".join(lines), ha="center", va="center", color=ink, size="small")
    ax.set_xticks(range(len(x_names)), x_names)
    ax.set_yticks(range(len(y_names)), y_names)
    ax.tick_params(length=0)
    for side in ("left", "bottom"):
        ax.spines[side].set_visible(False)
    ax.set_xlabel(style.label_of(x))
    ax.set_ylabel(style.label_of(y))
    return ax
