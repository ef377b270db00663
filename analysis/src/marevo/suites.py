"""What a score was taken on. Scores compare only if that is the same.

Tables carry it in the column `scored_on`, as words such as "length=200". A run's lists of text
levels stand there as hashes, under the names of PARTS.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from marevo.errors import InputError

PARTS = ("training", "validation", "test")
PART_OF_SCORE = {
    **dict.fromkeys(("best", "mean", "median", "worst", "mean_best", "last_best"), "training"),
    **{"validation": "validation", "champion_validation": "validation", "champion_test": "test"},
}


def suite_text(options: Mapping[str, Any]) -> str:
    """Without the name of a preset, or of the place where text levels are kept."""
    named = sorted(options.keys() - {"suite", "levels"})
    return " ".join(f"{name}={options[name]}" for name in named)


def suites_of(table: pd.DataFrame, score: str) -> pd.Series:
    """For each row, the words that bear on that score. NaN if it is no score, or not known."""
    if score not in PART_OF_SCORE or "scored_on" not in table:
        return pd.Series(None, table.index, object)
    others = "|".join(part for part in PARTS if part != PART_OF_SCORE[score])
    texts = table["scored_on"]
    return texts.map({each: re.sub(rf" ({others})=\S+", "", each) for each in set(texts.dropna())})


def check_one_suite(suites: Iterable[str | None]) -> None:
    words: list[set[Any]] = [set(suite.split()) for suite in set(suites) if isinstance(suite, str)]
    if len(words) > 1:
        differing = ", ".join(sorted(set.union(*words) - set.intersection(*words)))
        raise InputError(
            f"scores on different suites do not compare ({differing:.200}): choose those of one "
            "suite, or play all the agents in one call of evaluate()"
        )


def baseline_of(table: pd.DataFrame, score: str) -> tuple[str, float] | None:
    """The name and the score of a sweep's baseline, if these rows have one in common."""
    column = f"baseline_{PART_OF_SCORE.get(score)}"
    if column not in table or not table[column].count() or suites_of(table, score).nunique() > 1:
        return None
    return table["baseline"].dropna().iloc[0], float(table[column].mean())
