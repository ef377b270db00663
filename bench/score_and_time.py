#!/usr/bin/env python3
"""Test score against time a decision: bench/score_and_time.py FRONT.h5 PICTURE, in the checkout.

FRONT.h5 is the run of data/front-hybrid.conf. Every agent is timed in one command, on one thread.
"""

import re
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
CHAMPIONS = ("v1-race", "reflex", "hybrid")
REPORT = r"^(\S+)\n  mean +(\S+) .* to (\S+)\)\n.*won (\S+)%.*\n  decision .* mean (\S+) us"
# Where a label goes, in points, if not below and to the right.
PLACES = {
    "hand-v3": (-42, -3),
    "hybrid": (-32, 6),
    "hand-hybrid": (4, 6),
    "astar": (-12, -13),
    "forward-jump": (-10, 6),
    "v1-race": (6, 3),
}


def measure(agents: list[str]) -> pd.DataFrame:
    report = marevo.call("evaluate", *agents, "--threads=1")
    print(*re.findall(r"^  astar - .*", report, re.M), sep="\n")
    rows = re.findall(REPORT, report, re.M)
    return (
        pd.DataFrame(rows, columns=["agent", "score", "high", "won", "us"])
        .set_index("agent")
        .astype(float)
    )


def main(front_run: str, picture: str) -> None:
    members = marevo.load(front_run).members().query("rank == 0").sort_values("nodes")
    front = list(members["agent"][~(members["nodes"] / 3).round().duplicated()])
    champions = {name: f"data/champion-{name}.rules" for name in CHAMPIONS}
    table = measure([*HAND_CODED, *sorted(map(str, Path("data").glob("champion-*.rules"))), *front])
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
