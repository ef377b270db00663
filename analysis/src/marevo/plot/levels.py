"""Figures of judged levels."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.axes import Axes

from marevo.errors import InputError
from marevo.plot import style

MARKERS = ("o", "s", "^", "D", "v")
LABELS = {
    "jumps": "Jumps in the solution",
    "leniency": "Leniency (enemies + gaps \N{MINUS SIGN} power-ups)",
    "linearity": "Linearity (R²)",
    "density": "Density (footholds a column)",
}


def expressive_range(
    generators: Mapping[str, pd.DataFrame] | pd.DataFrame,
    x: str = "linearity",
    y: str = "leniency",
    ax: Axes | None = None,
) -> Axes:
    """Where each generator's levels lie by two measures. A level that was not won is hollow.

    It takes tables from `marevo.judge()` by name, or one table, whose folders are the generators.
    """
    if isinstance(generators, pd.DataFrame):
        folders = generators["level"].str.rpartition("/")[0].replace("", "levels")
        generators = {str(name): rows for name, rows in generators.groupby(folders, sort=False)}
    for rows in generators.values():
        for name in (x, y):
            if name not in rows.select_dtypes("number"):
                raise InputError(f"{name!r} is not one of the measures of marevo.judge()")
    ax = style.prepare(ax, grid="both")
    for index, (name, rows) in enumerate(generators.items()):
        colour, won = style.nth(style.COLOURS, index), rows["verdict"] == "won"
        ax.scatter(
            rows[x],
            rows[y],
            s=18,
            marker=style.nth(MARKERS, index),
            facecolors=[colour if is_won else "none" for is_won in won],
            edgecolors=colour,
            alpha=0.6,
            label=f"{style.literal(name)} ({won.sum()} of {len(rows)} won)",
        )
    ax.set(xlabel=LABELS.get(x, style.label_of(x)), ylabel=LABELS.get(y, style.label_of(y)))
    style.legend_above(ax)
    return ax
