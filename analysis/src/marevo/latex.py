"""Tables for a paper."""

import math
import numbers
from typing import Any

import pandas as pd

from marevo.errors import check_choice

ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "\n": " "}
    | {"[": "{[}", "*": "{*}"}  # at the start of a row, they would belong to the line break
)
SMALLEST_P = 0.001
HEADINGS = {
    "n": "$n$",
    "p": "$p$",
    "p_holm": "$p$ (Holm)",
    "a12": r"$\hat{A}_{12}$",
    "low": "CI low",
    "high": "CI high",
    "sd": "SD",
    "mu": r"$\mu$",
    "lambda": r"$\lambda$",
}


def _heading(name: str) -> str:
    """One of our own names becomes words. Any other, such as an agent's, stays as it is."""
    if name.isidentifier() and name.islower():
        return HEADINGS.get(name, name.replace("_", " ").capitalize())
    return name.translate(ESCAPES)


def _decimals(column: pd.Series) -> int:
    """Enough for three digits of its largest number."""
    largest = column.abs().max() if pd.api.types.is_float_dtype(column) else 0
    return max(0, 2 - math.floor(math.log10(largest))) if 0 < largest < math.inf else 0


def _cell(value: Any, column: str, decimals: int) -> str:
    if not isinstance(value, numbers.Real):
        return "--" if value is None or value is pd.NA else str(value).translate(ESCAPES)
    if pd.isna(value):
        return "--"
    if column in ("p", "p_holm"):
        return f"$<{SMALLEST_P}$" if value < SMALLEST_P else f"${value:.3f}$"
    places = 0 if isinstance(value, numbers.Integral) else 2 if column == "a12" else decimals
    return f"${value:,.{places}f}$".replace(",", "{,}")


def to_latex(
    table: pd.DataFrame, decimals: int | None = None, *, headings: dict[str, str] | None = None
) -> str:
    """A `tabular` that needs no package, for the result of `summarise`, `compare` or the like.

    `headings` gives columns headings of your own, as LaTeX.
    """
    flat = table.reset_index()
    names = [str(name) for name in flat.columns]
    for name in headings or {}:
        check_choice("a key of headings", name, names)
    titles = [
        (headings or {}).get(
            name, _heading(name) if i >= table.index.nlevels or table.index.names[i] else ""
        )
        for i, name in enumerate(names)
    ]
    levels = table.index.nlevels
    flat = flat.astype(dict.fromkeys(flat.columns[:levels], str))  # labels are not rounded
    places = [_decimals(column) if decimals is None else decimals for _, column in flat.items()]
    rows = [
        [_cell(*each) for each in zip(row, names, places, strict=True)]
        for row in flat.itertuples(index=False)
    ]
    head, *body = (" & ".join(row) + r" \\" for row in [titles, *rows])
    aligned = "".join("r" if pd.api.types.is_numeric_dtype(kind) else "l" for kind in flat.dtypes)
    lines = [rf"\begin{{tabular}}{{{aligned}}}", r"\hline", head, r"\hline", *body, r"\hline"]
    return "\n".join([*lines, r"\end{tabular}", ""])
