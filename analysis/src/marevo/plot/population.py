"""Figures of a run's members: the front, the archive, and a family tree."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from marevo.errors import InputError, check_choice
from marevo.members import descriptor_ranges
from marevo.plot import style
from marevo.run import Run

MOST_NUMBERED = 30


def _choose_axes(run: Run, strategy: str, x: str | None, y: str | None) -> tuple[str, str]:
    if run.options["strategy"] != strategy:
        raise InputError(f"{run.path}: this figure is for --strategy {strategy}")
    names = [str(name) for name in run.dataset["measure"].values]
    names = names[1:] if strategy == "map-elites" else [names[1], names[0], *names[2:]]
    across = x or next((name for name in names if name != y), names[0])
    up = y or next((name for name in names if name != across), across)
    check_choice("x", across, names)
    check_choice("y", up, names)
    return str(across), str(up)


def front(
    run: Run,
    x: str | None = None,
    y: str | None = None,
    *,
    generation: int = -1,
    ax: Axes | None = None,
) -> Axes:
    """Two objectives of nsga2's members, as `Run.members` has them. The front has its numbers."""
    x, y = _choose_axes(run, "nsga2", x, y)
    members = run.members(generation)
    first, others = members[members["rank"] == 0], members[members["rank"] > 0]
    ax = style.prepare(ax, "both")
    if not others.empty:
        ax.plot(others[x], others[y], "o", color=style.GREY, mfc="none", ms=4, label="dominated")
    ax.plot(first[x], first[y], "o", color=style.BLUE, markersize=5, label="the front")
    distinct = first.drop_duplicates([x, y])
    for member, row in distinct.iterrows() if len(distinct) <= MOST_NUMBERED else []:
        ax.annotate(str(member), (row[x], row[y]), (4, 4), textcoords="offset points", size="small")
    ax.set_xlabel(style.label_of(x))
    ax.set_ylabel(style.label_of(y))
    ax.xaxis.set_major_formatter(style.thousands)
    ax.yaxis.set_major_formatter(style.thousands)
    style.legend_above(ax)
    return ax


def archive(
    run: Run,
    x: str | None = None,
    y: str | None = None,
    *,
    generation: int = -1,
    ax: Axes | None = None,
) -> Axes:
    """Each elite's mean score, with its number; the best over other descriptors and islands."""
    x, y = _choose_axes(run, "map-elites", x, y)
    ranges, bins = descriptor_ranges(run.options), run.options["bins"]
    elites = run.members(generation).query("rank == 0").sort_values("score")
    places = dict(zip(ranges, np.unravel_index(elites["cell"], [bins] * len(ranges)), strict=True))
    cells = pd.DataFrame({"row": places[y] * (x != y), "column": places[x]}, elites.index)
    cells = cells.drop_duplicates(keep="last")
    scores = np.full((bins if x != y else 1, bins), np.nan)
    scores[cells["row"], cells["column"]] = elites["score"][cells.index]

    ax = style.prepare(ax, grid=None)
    across = np.linspace(*ranges[x], bins + 1)
    up = np.linspace(*ranges[y], len(scores) + 1)
    mesh = ax.pcolormesh(across, up, scores, cmap="viridis")
    bar = ax.figure.colorbar(mesh, ax=ax, label="Elite's mean score")
    bar.ax.yaxis.set_major_formatter(style.thousands)
    for member, row, column in cells.itertuples() if bins**2 <= 5 * MOST_NUMBERED else []:
        ink = "white" if mesh.norm(scores[row, column]) < 0.55 else "black"
        middle = across[column : column + 2].mean(), up[row : row + 2].mean()
        ax.text(*middle, str(member), ha="center", va="center", color=ink, size="small")
    ax.set_xlabel(style.label_of(x))
    ax.set_ylabel(style.label_of(y))
    ax.yaxis.set_visible(x != y)
    return ax


def family_tree(
    run: Run,
    generation: int | None = None,
    member: int = 0,
    *,
    depth: int = 12,
    ax: Axes | None = None,
) -> Axes:
    """The ancestors of a member, by default the champion, by both parents."""
    family = run.family(generation, member, depth)
    ax = style.prepare(ax, grid=None)
    looks = {
        "copied": {"color": style.PALE, "linewidth": 3},
        "varied": {"color": style.BLUE, "linewidth": 1.2},
        "crossed with": {"color": style.VERMILION, "linewidth": 0.8, "linestyle": "--"},
        "migrated": {"color": style.GREEN, "linewidth": 2},
    }
    for (number, each), row in family.iterrows():
        kind = {"": "copied", "migration": "migrated"}.get(row["operators"], "varied")
        for name, kin in ((kind, row["parent"]), ("crossed with", row["mate"])):
            if (number - 1, kin) in family.index:
                label = None if name in ax.get_legend_handles_labels()[1] else name
                ax.plot([number - 1, number], [kin, each], label=label, zorder=1, **looks[name])
    numbers, members = (family.index.get_level_values(level) for level in (0, 1))
    dots = ax.scatter(numbers, members, c=family["fitness"], cmap="viridis", s=28, zorder=2)
    bar = ax.figure.colorbar(dots, ax=ax, label="Fitness")
    bar.ax.yaxis.set_major_formatter(style.thousands)
    ax.set_xlabel("Generation")
    ax.set_ylabel("Member, best first")
    ax.set_ylim(max(members) + 0.5, -0.5)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    style.legend_above(ax)
    return ax
