#!/usr/bin/env python3
"""Strategies at an equal number of steps played: bench/equal_steps.py FOLDER PICTURE.

It makes the sweep if the folder lacks it, prints the comparisons, and draws them.
"""

import sys
from pathlib import Path

from matplotlib.figure import Figure

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "analysis" / "src"))

import marevo

SWEEP = ["--genome=v1,reflex", "--strategy=race,plus,random", "--steps=4e7", "--repeats=10"]


def main(folder: str, picture: str) -> None:
    marevo.call("sweep", *SWEEP, "--seed=1", "--out", folder)
    sweep = marevo.load_sweep(folder)
    sweep["cell"] = sweep["strategy"]
    figure = Figure(figsize=(9, 2.6), layout="constrained")
    for genome, ax in zip(("v1", "reflex"), figure.subplots(1, 2, sharex=True), strict=True):
        runs = sweep[sweep["genome"] == genome]
        scores = marevo.cell_scores(runs)
        print(genome, marevo.summarise(scores), marevo.compare(scores), sep="\n")
        print(runs.groupby("cell")[["seconds", "steps_done"]].mean(), scores.round(), sep="\n")
        marevo.plot.intervals(scores, f"Test score of the {genome} champion", ax=ax)
    figure.savefig(picture, dpi=110)


if __name__ == "__main__":
    main(*sys.argv[1:])
