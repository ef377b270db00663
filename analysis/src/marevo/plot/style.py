"""What the figures share."""

from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from marevo.errors import printable

SIZE = (6.4, 3.8)  # inches: the width of a page's text

# Okabe and Ito's colours, which stay distinct in all common kinds of colour blindness.
BLUE, VERMILION, GREEN, ORANGE = "#0072B2", "#D55E00", "#009E73", "#E69F00"
PURPLE, SKY, YELLOW, BLACK = "#CC79A7", "#56B4E9", "#F0E442", "#000000"
GREY, PALE = "#666666", "#E4E4E4"
COLOURS = (BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, BLACK)
DASHES = ("-", "--", "-.", ":")
BASELINE: dict[str, Any] = {"color": GREY, "linestyle": "--", "linewidth": 1.2}

LABELS = {
    "generation": "Generation",
    "evaluations": "Evaluations",
    "best": "Best fitness",
    "mean": "Mean fitness",
    "median": "Median fitness",
    "worst": "Worst fitness",
    "sd": "Standard deviation of fitness",
    "validation": "Validation fitness",
    "diversity": "Share of genes that differ",
    "behaviour_diversity": "Chance that two individuals end apart",
    "air": "Share of steps in the air",
    "speed": "Pixels a step",
    "jumps": "Jumps in 100 steps",
    "nodes": "Nodes searched a step",
    "size": "Rules and conditions",
    "wins": "Share of levels won",
    "time": "Seconds a level",
    "mean_best": "Mean of each generation's best fitness",
    "champion_validation": "Champion's validation fitness",
    "champion_test": "Champion's test fitness",
    "mu": "Parents, μ",
    "lambda": "Children, λ",
    "mutation": "Mutation rate",
    "dont_care": "Chance of “don't care”",
}


class PaperFigure(Figure):
    """Embeds TrueType fonts, since publishers refuse matplotlib's usual Type 3."""

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with rc_context({"pdf.fonttype": 42, "ps.fonttype": 42}):
            super().savefig(*arguments, **options)


def thousands(value: float, _position: int | None) -> str:
    # Rounding hides the error in a tick's position, and adding 0 the sign of a zero.
    return f"{round(value, 9) + 0:,.12g}".replace("-", "\N{MINUS SIGN}")


def label_of(name: str) -> str:
    return LABELS.get(name, literal(name.replace("_", " ").capitalize()))


def literal(text: object) -> str:
    """A user's text, which matplotlib would otherwise take for mathematics or hide."""
    escaped = printable(str(text)).replace("$", r"\$")
    return f" {escaped}" if escaped.startswith("_") else escaped


def nth(choices: tuple[str, ...], index: int) -> str:
    return choices[index % len(choices)]


def height_for(rows: int, inches_each: float) -> float:
    return min(1.3 + rows * inches_each, 60)


def prepare(ax: Axes | None, grid: Any = "y", height: float = SIZE[1]) -> Axes:
    if ax is None:
        # Only here, so that those who bring their own axes need no backend.
        from matplotlib import pyplot

        size = (SIZE[0], height)
        ax = pyplot.figure(
            figsize=size, layout="constrained", FigureClass=PaperFigure
        ).add_subplot()
    for side in ("top", "right"):
        ax.spines[side].set_visible(False)
    ax.set_axisbelow(True)
    if grid:
        ax.grid(axis=grid, color=PALE, linewidth=0.6)
    return ax


def _width_in_columns(widths: list[int], columns: int) -> int:
    """As matplotlib deals a legend's entries out."""
    return sum(max(column) for column in np.array_split(widths, columns))


def legend_above(ax: Axes) -> None:
    """Where it hides no data, in as many columns as the axes have room for."""
    for line in ax.lines:
        if not np.isfinite(line.get_xydata()).all(axis=1).any():
            line.set_label("_nothing is drawn")
    handles, labels = ax.get_legend_handles_labels()
    if not labels:
        return
    letters_an_inch, letters_a_handle = 14, 6
    room = ax.bbox.width / ax.figure.dpi * letters_an_inch
    widths = [len(label) + letters_a_handle for label in labels]
    fitting = [n for n in range(1, len(labels) + 1) if _width_in_columns(widths, n) <= room]
    columns = max(fitting, default=1)
    rows = -(-len(labels) // columns)
    ax.legend(
        handles,
        labels,
        loc="lower left",
        bbox_to_anchor=(0, 1.02),
        ncols=-(-len(labels) // rows),
        borderaxespad=0,
        borderpad=0,
        columnspacing=1.4,
        fontsize="small",
        frameon=False,
    )
