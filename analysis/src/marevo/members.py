"""Who is in a run: its front or archive, its islands, and who was born of whom."""

from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

OPERATORS = ("mutation", "crossover", "reordering", "swaps", "race", "migration")
STANDINGS = ("rank", "crowding", "cell", "plays")


def add_islands(dataset: xr.Dataset) -> xr.Dataset:
    """Each island is an equal slice of the individuals."""
    individuals = dataset.sizes["individual"]
    each = individuals // int(dataset.attrs.get("islands", 1))
    return dataset.assign_coords(island=("individual", np.arange(individuals) // each))


def _is_validated(dataset: xr.Dataset) -> bool:
    return "member_is_on_front" in dataset and bool(dataset["finished"] == 1)


def members_of(dataset: xr.Dataset, generation: int) -> pd.DataFrame:
    row = dataset.isel(generation=generation)
    row = row.isel(individual=row["parent_index"].values)
    names = ["individual", "island", "fitness", *(name for name in STANDINGS if name in row)]
    table = pd.DataFrame({name: row[name].values for name in names})
    if "measures" in row:
        table[list(row["measure"].values)] = row["measures"].values
    if generation == dataset.sizes["generation"] - 1 and _is_validated(dataset):
        table[list(row["measure"].values)] = dataset["member_measures"].values
        table["validation"] = dataset["member_validation"].values
        table["rank"] = np.where(dataset["member_is_on_front"], 0, table["rank"].clip(lower=1))
    return table.rename_axis("member")


def descriptor_ranges(options: dict[str, Any]) -> dict[str, tuple[float, float]]:
    """From a stored list, such as "air:0..1,speed:0..11"."""
    entries = (entry.replace("..", ":").split(":") for entry in options["descriptors"].split(","))
    return {name: (float(least), float(most)) for name, least, most in entries}


def _operator_names(bits: int) -> str:
    if bits < 0:
        return "unknown"
    return " ".join(name for bit, name in enumerate(OPERATORS) if bits >> bit & 1)


def family_of(dataset: xr.Dataset, generation: int, member: int, depth: int) -> pd.DataFrame:
    """Both parents of each ancestor are members of the generation before it."""
    unknown = xr.full_like(dataset["bred_from"], -1)
    index, fitness, parents, mates, operators = (
        dataset.get(name, unknown).values
        for name in ("parent_index", "fitness", "bred_from", "mate", "operators")
    )
    rows, living = [], {member}
    for number in range(generation, max(generation - depth, -1), -1):
        born = [(each, index[number, each]) for each in sorted(living)]
        for each, i in born:
            birth = parents[number, i], mates[number, i], _operator_names(operators[number, i])
            rows.append((number, each, fitness[number, i], *birth))
        living = {int(kin[number, i]) for _, i in born for kin in (parents, mates)} - {-1}
    columns = ["generation", "member", "fitness", "parent", "mate", "operators"]
    return pd.DataFrame(rows, columns=columns).set_index(columns[:2]).sort_index()
