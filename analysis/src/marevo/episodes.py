"""The episodes that `marevo evaluate --format csv` prints."""

import os
from pathlib import Path

import pandas as pd

from marevo.errors import InputError
from marevo.suites import check_one_suite
from marevo.tables import numbers, parse_table, read_text

LEVEL = ["difficulty", "type"]
REQUIRED = ("level_seed", *LEVEL, "won", "fitness", "ending", "agent")
OTHER_NUMBERS = (
    *("distance", "mode", "time_left", "steps", "coins"),
    *("kills", "stomp_kills", "fire_kills", "shell_kills"),
)


def parse_episodes(text: str, source: str) -> pd.DataFrame:
    table = parse_table(text, REQUIRED, source)
    # As pandas saves the column.
    table["won"] = table["won"].str.lower().replace({"true": "1", "false": "0"})
    for name in ("level_seed", *LEVEL, "won", "fitness", *OTHER_NUMBERS):
        if name in table:
            table[name] = numbers(table[name], source)
    if (table["agent"] == "").any():
        raise InputError(f"{source}:{(table['agent'] == '').idxmax()}: the agent has no name")
    table["won"] = table["won"] != 0
    table["ending"] = table["ending"].str.lower()
    return table.reset_index(drop=True)


def load_episodes(path: str | os.PathLike[str], *more: str | os.PathLike[str]) -> pd.DataFrame:
    """Reads files from `marevo evaluate --format csv` into one table, a row for each episode."""
    paths = [Path(each).expanduser() for each in (path, *more)]
    return pd.concat(
        [parse_episodes(read_text(each), str(each)) for each in paths], ignore_index=True
    )


def level_fitness(episodes: pd.DataFrame) -> pd.DataFrame:
    """A row for each agent and seed, and a column for each level.

    Play is deterministic, so an episode that is listed twice counts once.
    """
    check_one_suite(episodes.get("scored_on", []))
    if (
        "level" in episodes
        and (episodes.groupby("level_seed")["level"].nunique(dropna=False) > 1).any()
    ):
        raise InputError("the episodes come from different lists of levels, so they do not pair")
    keys = ["agent", "level_seed", *LEVEL]
    fitness = episodes.groupby(keys, sort=False)["fitness"].agg(["min", "max"])
    # A spreadsheet keeps fewer digits.
    differing = fitness.index[fitness["max"] - fitness["min"] > 1e-6 * fitness["max"].abs()]
    if len(differing):
        agent, seed, *_ = differing[0]
        raise InputError(
            f"{agent} has two different results on one level of seed {seed}: "
            "two agents or two suites go by one name"
        )
    return fitness["max"].unstack(LEVEL)


def agent_scores(episodes: pd.DataFrame) -> pd.DataFrame:
    """Suite fitness, with a row for each level seed and a column for each agent.

    An agent that did not play a seed has NaN there. One that played only part of it is an error.
    """
    fitness = level_fitness(episodes)
    if len(partial := fitness.index[fitness.isna().any(axis=1)]):
        agent, seed = partial[0]
        raise InputError(
            f"{agent} lacks some of the {fitness.shape[1]} levels on seed {seed}: "
            "the episodes are cut off, or come from different suites"
        )
    return fitness.sum(axis=1).unstack("agent")[list(episodes["agent"].unique())]
