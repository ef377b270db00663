"""Figures of how episodes end."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from marevo.episodes import LEVEL
from marevo.errors import InputError
from marevo.plot import style

MOST_TEXT_LEVELS = 30
LEVEL_TYPES = {0: "overground", 1: "underground", 2: "castle"}


def _grouped_bars(ax: Axes | None, shares: pd.DataFrame) -> Axes:
    """A group for each row, and in it a bar for each agent."""
    ax = style.prepare(ax)
    width = 0.8 / len(shares.columns)
    places = np.arange(len(shares))
    for i, (agent, share) in enumerate(shares.items()):
        ax.bar(
            places - 0.4 + (i + 0.5) * width,
            share,
            width,
            color=style.nth(style.COLOURS, i),
            hatch="//" * (i // len(style.COLOURS)),
            edgecolor="white",
            linewidth=0.5,
            label=style.literal(agent),
        )
    ax.set_xticks(places, [style.literal(name) for name in shares.index])
    ax.tick_params(axis="x", length=0)
    ax.set_xlim(-0.6, len(shares) - 0.4)
    ax.set_ylim(0, min(1, max(0.05, 1.08 * shares.max().max())))
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.locator_params(axis="y", steps=[1, 2, 5, 10], nbins=6)
    style.legend_above(ax)
    return ax


def _agents(episodes: pd.DataFrame) -> list[str]:
    if episodes.empty:
        raise InputError("there are no episodes")
    return list(episodes["agent"].unique())


def _wins_by_text_level(episodes: pd.DataFrame, agents: list[str], ax: Axes | None) -> Axes:
    wins = episodes.groupby(["level_seed", "level", "agent"])["won"].mean().unstack("agent")[agents]
    hardest = wins.mean(axis=1).nsmallest(MOST_TEXT_LEVELS).index.sort_values()
    shown = wins.loc[hardest].droplevel("level_seed").rename(index=lambda name: Path(name).stem)
    ax = _grouped_bars(ax, shown)
    ax.tick_params(axis="x", labelrotation=90)
    ax.set_xlabel(
        "Level" if len(shown) == len(wins) else f"The {len(shown)} least won of {len(wins)} levels"
    )
    ax.set_ylabel("Episodes won")
    return ax


def wins_by_level(episodes: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """The share of each level's episodes that each agent wins.

    `episodes` come from `load_episodes`, `run.evaluate` or `run.episodes`.
    """
    agents = _agents(episodes)
    if "level" in episodes:
        return _wins_by_text_level(episodes, agents, ax)
    wins = episodes.groupby([*reversed(LEVEL), "agent"])["won"].mean().unstack("agent")[agents]
    types = wins.index.get_level_values("type")
    ax = _grouped_bars(ax, wins.droplevel("type"))
    for level_type in types.unique():
        places = np.flatnonzero(types == level_type)
        ax.annotate(
            LEVEL_TYPES.get(level_type, f"type {level_type}"),
            (places.mean(), 0),
            xycoords=("data", "axes fraction"),
            xytext=(0, -18),
            textcoords="offset points",
            ha="center",
            va="top",
            color=style.GREY,
        )
        if places[0] > 0:
            ax.axvline(places[0] - 0.5, color=style.GREY, linewidth=0.6)
    if not episodes["won"].any():
        ax.text(0.5, 0.5, "No episode was won", transform=ax.transAxes, ha="center")
    ax.set_xlabel("Difficulty", labelpad=18)
    ax.set_ylabel("Episodes won")
    return ax


def endings(episodes: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """The share of each agent's episodes that is won, and that is lost to each cause of death."""
    agents = _agents(episodes)
    counts = episodes.groupby(["ending", "agent"]).size().unstack("agent", fill_value=0)[agents]
    shares = counts / counts.sum()
    deaths = shares.sum(axis=1).drop("won", errors="ignore")
    order = ["won", *deaths.sort_values(ascending=False, kind="stable").index]
    ax = _grouped_bars(ax, shares.reindex(order, fill_value=0))
    ax.axvline(0.5, color=style.GREY, linewidth=0.6)
    ax.set_xlabel("Ending: a win, or the cause of death")
    ax.set_ylabel("Share of episodes")
    return ax
