"""Tables of reflex rules, and of the vocabulary that a run file carries."""

import re

import pandas as pd

RULE = re.compile(r"^(?:if (.*?) then|otherwise) (.*)$", re.MULTILINE)
SENSOR_COLUMNS = ("sensor", "least", "most", "unit", "origin", "sentence")


def parse_sensors(vocabulary: str) -> pd.DataFrame:
    lines = (line.split(" ", len(SENSOR_COLUMNS)) for line in vocabulary.split("\n"))
    table = pd.DataFrame(
        [fields for key, *fields in lines if key == "described"], columns=SENSOR_COLUMNS
    )
    table["unit"] = table["unit"].replace("-", "")
    return table.astype({"least": int, "most": int}).set_index("sensor")


def reflex_rules(text: str) -> pd.DataFrame:
    """A row for each rule of a rule file, as marevo prints them.

    They come in the order in which they are tried, so that the table plays as the genome does.
    """
    table = pd.DataFrame(RULE.findall(text), columns=["conditions", "action"])
    table.index = pd.RangeIndex(1, len(table) + 1, name="rule")
    table.attrs["definitions"] = "".join(re.findall(r"^\w+ = .*\n", text, re.MULTILINE))
    if not text.startswith("order most-conditions"):
        return table
    counts = table["conditions"].str.count(" and ") + (table["conditions"] != "")
    return table.loc[(-counts).sort_values(kind="stable").index]
