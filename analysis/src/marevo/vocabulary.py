"""Reflex rules, from their genes and the vocabulary that a run file carries."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

UNUSED = -1
GENE_OF_LEAST_READING = -128
SENSOR_COLUMNS = ("sensor", "least", "most", "unit", "origin", "sentence")


def parse_sensors(vocabulary: str) -> pd.DataFrame:
    lines = (line.split(" ", len(SENSOR_COLUMNS)) for line in vocabulary.split("\n"))
    table = pd.DataFrame(
        [fields for key, *fields in lines if key == "described"], columns=SENSOR_COLUMNS
    )
    table["unit"] = table["unit"].replace("-", "")
    return table.astype({"least": int, "most": int}).set_index("sensor")


def _condition(sensor: pd.Series, genes: NDArray[Any]) -> str:
    least, most = genes.astype(int) - GENE_OF_LEAST_READING + sensor["least"]
    if least == most and (sensor["least"], sensor["most"], sensor["unit"]) == (0, 1, ""):
        return f"{'' if least else 'not '}{sensor.name}"
    if least == most:
        return f"{sensor.name} = {least}"
    if least == sensor["least"]:
        return f"{sensor.name} <= {most}"
    if most == sensor["most"]:
        return f"{sensor.name} >= {least}"
    return f"{least} <= {sensor.name} <= {most}"


def reflex_rules(
    genes: NDArray[np.int8], sensors: pd.DataFrame, actions: NDArray[Any], by_count: bool
) -> pd.DataFrame:
    """A row for each rule, with its conditions as a rule file has them.

    They come in the order in which they are tried, so that the table plays as the genome does.
    """
    rules = genes[genes[:, -1] != UNUSED]
    conditions = [
        " and ".join(
            _condition(sensors.iloc[triple[0]], triple[1:])
            for triple in rule[:-1].reshape(-1, 3)
            if triple[0] != UNUSED
        )
        for rule in rules
    ]
    index = pd.RangeIndex(1, len(rules) + 1, name="rule")
    table = pd.DataFrame({"conditions": conditions, "action": actions[rules[:, -1]]}, index)
    counts = (rules[:, :-1:3] != UNUSED).sum(axis=1)
    return table.iloc[np.argsort(-counts, kind="stable")] if by_count else table
