#!/usr/bin/env python3
"""Test score against time a decision: bench/score_and_time.py FRONT.h5 PICTURE, in the checkout.

FRONT.h5 is the run of data/front-hybrid.conf. Every agent is timed in one command, on one thread.
"""

import json
import sys
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "analysis" / "src"))

import marevo
from marevo.plot import style

HAND_CODED = (
    "forward-jump",
    "hand-v1",
    "hand-reflex",
    "hand-v2",
    "hand-v3",
    "hand-hybrid",
    "astar",
)
CHAMPIONS = ("v1-race", "network", "reflex", "hybrid")
# Where a label goes, in points, if not below and to the right.
PLACES = {
    "hand-v3": (-42, -3),
    "hybrid": (-32, 6),
    "hand-hybrid": (4, 6),
    "astar": (-12, -13),
    "forward-jump": (-10, 6),
    "v1-race": (6, 3),
    "reflex": (-32, -3),
}


def measure(agents: list[str]) -> pd.DataFrame:
    report = json.loads(
        marevo.call("evaluate", *agents, "--threads=1", "--timing", "--format=json")
    )
    print(pd.DataFrame(report["differences"]).query("a == 'astar' or b == 'astar'").to_string())
    table = pd.json_normalize(report["agents"]).set_index("agent")
    table["won"] = table["endings.won"] / report["episodes"]
    table["us"] = table["decision_seconds.mean"] * 1e6
    return table.rename(columns={"mean": "score"})[["score", "high", "won", "us"]]


def main(front_run: str, picture: str) -> None:
    members = marevo.load(front_run).members().query("rank == 0").sort_values("nodes")
    front = list(members["agent"][~(members["nodes"] / 3).round().duplicated()])
    files = sorted([*Path("data").glob("*.rules"), *Path("data").glob("*.genome")])
    champions = {name: str(f) for f in files for name in CHAMPIONS if f.stem == f"champion-{name}"}
    table = measure([*HAND_CODED, *map(str, files), *front])
    print(table.to_string())

    ax = Figure(figsize=(8, 4), layout="constrained").subplots()
    style.prepare(ax, "both")
    curve = table.loc[front]
    ax.plot(curve["us"], curve["score"], "o", color=style.GREEN, ms=5, label="one evolved front")
    for label, colour, agents in (
        ("evolved champions", style.BLUE, champions),
        ("hand-coded", style.VERMILION, dict(zip(HAND_CODED, HAND_CODED, strict=True))),
    ):
        rows = table.loc[list(agents.values())]
        ax.errorbar(
            rows["us"],
            rows["score"],
            rows["high"] - rows["score"],
            fmt="s",
            ms=5,
            color=colour,
            label=label,
        )
        for name, (_, row) in zip(agents, rows.iterrows(), strict=True):
            place = PLACES.get(name, (6, -9))
            ax.annotate(
                name,
                (row["us"], row["score"]),
                place,
                textcoords="offset points",
                size="small",
                color=colour,
            )
    ax.set(
        xscale="log",
        xlabel="Microseconds a decision",
        ylabel="Score on the test seeds",
        ylim=(0, 72_000),
    )
    ax.xaxis.set_major_formatter("{x:g}")
    ax.yaxis.set_major_formatter(style.thousands)
    style.legend_above(ax)
    ax.figure.savefig(picture, dpi=110)


if __name__ == "__main__":
    main(*sys.argv[1:])
