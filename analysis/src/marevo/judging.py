"""Whether levels can be won, with proof, and their measures."""

import io
from typing import Any

import pandas as pd

from marevo.cluster import Cluster
from marevo.config import Config, frozen, option, players_for
from marevo.errors import InputError
from marevo.library import lib, text_from
from marevo.pages import Picture

TEXTS = ("level", "verdict", "keys", "note")
REALS = ("completion", "longest_jump", "linearity", "density")


def _table(csv: str) -> pd.DataFrame:
    numbers = [name for name in csv.partition("\n")[0].split(",") if name not in TEXTS]
    types: dict[Any, Any] = dict.fromkeys((*REALS, "last_column"), float)
    return pd.read_csv(
        io.StringIO(csv),
        dtype=types | dict.fromkeys(TEXTS, str),
        keep_default_na=False,
        na_values={name: [""] for name in numbers},
    )


def judge(levels: Any, *, comm: Any = None, **options: Any) -> pd.DataFrame:
    """A row for each level, with the columns of `marevo judge --format csv`.

    Keywords are that command's options, such as `mode="fire"` or `legend={0: "X", 2: "-"}`. A level
    that cannot be read has the verdict "error", and its cause in `note`. With `comm`, every rank
    calls this and gets the table; only rank 0's levels count.
    """
    config = Config(frozen(options), "judge")
    threads = int(option(config, "threads") or 0)
    cluster = None if comm is None else Cluster.of(comm, threads)
    players = cluster or players_for(config)

    def work() -> str:
        if levels is None:
            raise InputError("judge() needs levels")
        config.set("levels", levels)
        texts: list[str] = []
        players.interruptibly(lambda: texts.append(text_from(lib().judge_csv, config, players)))
        return texts[0]

    return _table(cluster.together(work) if cluster else work())


def draw_solution(level: Any, keys: str | None = None, **options: Any) -> Picture:
    """One level with the path of the keys, or else of those that `judge()` finds for it."""
    if keys is None:
        rows = judge(level, **options)
        if len(rows) > 1:
            raise InputError(f"draw_solution() takes one level, not {len(rows)}")
        keys = str(rows["keys"].iloc[0])
    played = {name: value for name, value in options.items() if name not in ("nodes", "threads")}
    defaults = {"edition": 2019, "mode": "small", "levels": level, "keys": keys}
    config = Config(frozen(defaults) | frozen(played), "level")
    return Picture(text_from(lib().genomes_picture, None, None, 0, config))
