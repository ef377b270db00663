"""Agents in all the forms that Python has them, as genomes of the library."""

import os
import sys
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from marevo.config import Config, whole_numbers
from marevo.errors import InputError
from marevo.library import Handle, encode, lib

KEYS = ("left", "right", "down", "jump", "speed")


def population(genomes: Any, shape: tuple[int, int]) -> NDArray[np.int8]:
    """Genome first. Each may be flat, as other libraries keep them."""
    genes = whole_numbers("genes", genomes, np.int8)
    if genes.shape[1:] not in (shape, (shape[0] * shape[1],)) and genes.shape != (0,):
        hint = "; put a single genome in a list" if genes.shape == shape else ""
        raise InputError(
            f"genomes of the shape {genes.shape}, not (any, {shape[0]}, {shape[1]}){hint}"
        )
    return genes.reshape(len(genes), *shape)


def is_table(agent: Any) -> bool:
    """Without importing pandas, which nobody who has a DataFrame is yet to do."""
    return "pandas" in sys.modules and isinstance(agent, sys.modules["pandas"].DataFrame)


def _text_of_table(table: Any) -> str:
    """Of a DataFrame as `Run.rules()` gives them."""
    columns = list(table.columns)
    if columns == ["conditions", "action"]:
        rules = table.fillna("").itertuples(index=False)
        lines = (f"if {c} then {keys}\n" if c else f"otherwise {keys}\n" for c, keys in rules)
        return "".join([table.attrs.get("definitions", ""), *lines])
    if len(columns) == 1:
        masks = {"none": "0"} | {key: str(1 << bit) for bit, key in enumerate(KEYS)}
        try:
            held = (str(keys).split() for keys in table[columns[0]])
            return " ".join(str(sum(int(masks.get(key, key)) for key in keys)) for keys in held)
        except ValueError as error:
            raise InputError(f"a lookup table's entries are keys: {error}") from error
    return str(table.to_csv(index=False))


def load_genome(agent: Any, config: Config) -> Handle:
    """`config` takes the suite of a run file for its defaults."""
    free = lib().genome_free
    if hasattr(agent, "genome_text"):
        agent = agent.genome_text()
    if is_table(agent):
        agent = _text_of_table(agent) + "\n"
    if isinstance(agent, str) and ("\n" in agent or agent.startswith(("if ", "otherwise "))):
        lines = (line.partition("#")[0] for line in agent.splitlines())
        words = [word for line in lines for word in line.split()]
        is_lookup = len(words) == 512 and all(map(str.isdigit, words))
        name = b"text.table" if is_lookup else b"text"
        return Handle(lib().genome_from_text, free, encode(agent), name, config)
    if isinstance(agent, str | os.PathLike):
        return Handle(lib().genome_load, free, encode(os.path.expanduser(agent)), config)
    if isinstance(getattr(agent, "path", None), Path):
        # A Run is as it was when it was loaded, though its file may have gone on.
        config.set("generation", agent.champion and agent.champion.generation)
        return load_genome(agent.path, config)
    if not isinstance(agent, np.ndarray | list | tuple) or np.ndim(np.array(agent, object)) > 2:
        raise InputError(
            "an agent is a name, a file, a Run, rules or one genome; name several in a dict"
        )
    (genes,) = population([agent], config.genome_shape)
    return Handle(lib().genome_new, free, config, genes.ctypes)
