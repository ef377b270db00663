#!/usr/bin/env python3
"""Prints and draws the sweep of bench/strategies.conf: bench/strategies.py FOLDER PICTURE."""

import sys
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "analysis" / "src"))

import marevo

DEVICES = ("downsample", "islands", "curriculum", "keep_lost")


def name_of(run: pd.Series, cells: pd.DataFrame) -> str:
    name = run["strategy"] + (", gentle" if run["strategy"] == "plus" and run["gentle"] else "")
    for device in DEVICES:
        if (cells[device] == str(run[device])).any():
            name += f", {device.replace('_', '-')} {run[device]}"
    return str(name)


def main(folder: str, picture: str) -> None:
    cells = pd.read_csv(Path(__file__).with_suffix(".csv"), dtype=str)
    cells.columns = cells.columns.str.replace("-", "_")
    sweep = marevo.load_sweep(folder)
    sweep["gentle"] = sweep["mutation"].fillna(1) < 0.1
    sweep["cell"] = [name_of(run, cells) for _, run in sweep.iterrows()]
    blind = marevo.agent_scores(marevo.Evaluator().evaluate("forward-jump"))
    trap = marevo.summarise(blind).iloc[0]

    figure = Figure(figsize=(11, 4.6), layout="constrained")
    for genome, ax in zip(("v1", "reflex"), figure.subplots(1, 2), strict=True):
        runs = sweep[sweep["genome"] == genome]
        scores = marevo.cell_scores(runs)
        table = marevo.summarise(scores).round()
        table["left the trap"] = (scores > trap["high"]).mean()
        table = table.join(runs.groupby("cell")[["steps_done", "seconds"]].mean().round())
        print(genome, table.to_string(), sep="\n")
        for against in ("plus", "plus, gentle", "race"):
            print(marevo.compare(scores, against=against).round(3).to_string())
        marevo.plot.intervals(scores, f"Test score of the {genome} champion", ax=ax)
        ax.axvline(trap["mean"], color="grey", linestyle="--", zorder=0)
    figure.savefig(picture, dpi=100)


if __name__ == "__main__":
    main(*sys.argv[1:])
