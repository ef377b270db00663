"""Figures of judged levels."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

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
    Where `x` is a count, the generators stand side by side at each value.
    """
    if isinstance(generators, pd.DataFrame):
        folders = generators["level"].str.rpartition("/")[0].replace("", "levels")
        generators = {str(name): rows for name, rows in generators.groupby(folders, sort=False)}
    for rows in generators.values():
        for name in (x, y):
            if name not in rows.select_dtypes("number"):
                raise InputError(f"{name!r} is not one of the measures of marevo.judge()")
    ax = style.prepare(ax, grid="both")
    is_count = all((rows[x].dropna() % 1 == 0).all() for rows in generators.values())
    for index, (name, given) in enumerate(generators.items()):
        # The legend shows the first point, so that one should be filled.
        rows = given.sort_values("verdict", key=lambda verdicts: verdicts != "won", kind="stable")
        colour, won = style.nth(style.COLOURS, index), rows["verdict"] == "won"
        shift = is_count * 0.7 * ((index + 0.5) / len(generators) - 0.5)
        ax.scatter(
            rows[x] + shift,
            rows[y],
            s=18,
            marker=style.nth(MARKERS, index),
            facecolors=[to_rgba(colour, 0.7 * is_won) for is_won in won],
            edgecolors=colour,
            linewidths=0.7,
            label=f"{style.literal(name)} ({won.sum()} of {len(rows)} won)",
        )
    ax.set(xlabel=LABELS.get(x, style.label_of(x)), ylabel=LABELS.get(y, style.label_of(y)))
    style.legend_above(ax)
    return ax
