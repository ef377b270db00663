#!/usr/bin/env python3
"""A race's score against the steps that it played: bench/climb.py RUN.h5 PICTURE, in the checkout.

The incumbent plays the test seeds each time that the steps have about doubled, and at the end.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "analysis" / "src"))

import marevo
from marevo.plot import style

BAUMGARTEN = 55_444


def score(*agent: str) -> dict[str, float]:
    (result,) = json.loads(marevo.call("evaluate", *agent, "--format=json"))["agents"]
    return {"score": result["mean"], "margin": result["high"] - result["mean"]}


def main(run: str, picture: str) -> None:
    played = marevo.load(run).generations["steps"].cumsum().to_numpy()
    marks = np.unique(np.searchsorted(played, played[-1] / 2.0 ** np.arange(20)))
    curve = pd.DataFrame({"steps": played[g]} | score(run, f"--generation={g}") for g in marks)
    print(curve.to_string())

    ax = Figure(figsize=(8, 4), layout="constrained").subplots()
    style.prepare(ax, "both")
    ax.errorbar("steps", "score", "margin", data=curve, fmt="o-", color=style.BLUE, label="raced")
    written = score("data/hand-outlook.rules")["score"]
    ax.axhline(written, color=style.VERMILION, ls="--", label="the best written list")
    ax.axhline(BAUMGARTEN, color=style.GREEN, ls=":", label="Baumgarten's A*")
    ax.set(xscale="log", xlabel="Steps played", ylabel="Score on the test seeds", ylim=(0, 62_000))
    ax.yaxis.set_major_formatter(style.thousands)
    style.legend_above(ax)
    ax.figure.savefig(picture, dpi=110)


if __name__ == "__main__":
    main(*sys.argv[1:])
