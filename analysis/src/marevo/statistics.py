"""Intervals and paired tests, on tables of scores from `agent_scores` or `cell_scores`."""

from itertools import combinations
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import stats

from marevo.errors import InputError, check_choice
from marevo.suites import check_one_suite

Floats = NDArray[np.float64]


def interval(samples: Floats, confidence: float = 0.95) -> tuple[Any, Any]:
    """Student's interval for the mean along the last axis, as the command line gives it."""
    if not 0 < confidence < 1:
        raise InputError(f"confidence is {confidence}, not between 0 and 1")
    count = samples.shape[-1]
    if count < 2:
        unknown = np.full(samples.shape[:-1], np.nan)[()]
        return unknown, unknown
    margin = stats.t.ppf((1 + confidence) / 2, count - 1) * stats.sem(samples, axis=-1)
    return samples.mean(axis=-1) - margin, samples.mean(axis=-1) + margin


def holm(p_values: Floats) -> Floats:
    """Holm's correction, which scipy lacks. A test that could not be made (NaN) does not count."""
    made = np.count_nonzero(~np.isnan(p_values))
    order = np.argsort(p_values)[:made]
    corrected = np.full(len(p_values), np.nan)
    corrected[order] = np.maximum.accumulate(p_values[order] * np.arange(made, 0, -1)).clip(max=1)
    return corrected


def _check_scores(scores: pd.DataFrame) -> None:
    if not all(map(pd.api.types.is_numeric_dtype, scores.dtypes)):
        raise InputError("not a table of scores: agent_scores() or cell_scores() makes one")


def _estimate(scores: pd.Series, confidence: float) -> tuple[float, float, float, int, int]:
    present = scores.dropna().to_numpy(float)
    low, high = interval(present, confidence)
    return scores.mean(), low, high, len(present), len(scores) - len(present)


def summarise(scores: pd.DataFrame, confidence: float = 0.95) -> pd.DataFrame:
    """A row for each column of `scores`: mean, low, high, and how many are there and missing."""
    _check_scores(scores)
    return pd.DataFrame(
        [_estimate(column, confidence) for _, column in scores.items()],
        index=scores.columns,
        columns=["mean", "low", "high", "n", "missing"],
    )


def _p_value(differences: Floats, test: str) -> float:
    if len(differences) < 2:
        return np.nan
    if not differences.any():
        return 1.0
    if test == "wilcoxon":
        return float(stats.wilcoxon(differences[differences != 0]).pvalue)
    return float(stats.ttest_1samp(differences, 0).pvalue)


def _a12(a: pd.Series, b: pd.Series) -> float:
    first, second = a.dropna(), b.dropna()
    if first.empty or second.empty:
        return np.nan
    return float(stats.mannwhitneyu(first, second).statistic / len(first) / len(second))


def compare(
    scores: pd.DataFrame,
    against: str | None = None,
    *,
    test: Literal["t", "wilcoxon"] = "t",
    confidence: float = 0.95,
) -> pd.DataFrame:
    """Paired differences a - b between all columns of `scores`, or of each `against` one.

    A pair uses the rows in which both have a score. `p` is two-sided, and `p_holm` is corrected for
    all the comparisons in the table. Each interval holds for its own comparison alone. `a12` is
    Vargha and Delaney's effect size: the chance that a score of a beats one of b, unpaired.
    """
    _check_scores(scores)
    check_choice("test", test, ("t", "wilcoxon"))
    if against is None:
        pairs = list(combinations(scores.columns, 2))
    else:
        check_choice("against", against, list(scores.columns))
        pairs = [(name, against) for name in scores.columns if name != against]
    if not pairs:
        raise InputError("a comparison needs two agents or cells")
    check_one_suite(map(scores.attrs.get("scored_on", {}).get, scores.columns))
    rows = []
    for a, b in pairs:
        differences = scores[a] - scores[b]
        p = _p_value(differences.dropna().to_numpy(float), test)
        rows.append((a, b, *_estimate(differences, confidence), p))
    table = pd.DataFrame(rows, columns=["a", "b", "difference", "low", "high", "n", "missing", "p"])
    table["p_holm"] = holm(table["p"].to_numpy(float))
    return table.assign(a12=[_a12(scores[a], scores[b]) for a, b in pairs]).set_index(["a", "b"])
