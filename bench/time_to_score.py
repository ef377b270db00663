#!/usr/bin/env python3
"""How soon a race reaches a validation score of 40,000: bench/time_to_score.py PICTURE.

The default race on one core is set against data/wide-reflex.conf on the cluster of scaling.py.
"""

import sys
import tempfile
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import scaling
from matplotlib.figure import Figure

sys.path.insert(0, str(scaling.ROOT / "analysis" / "src"))

from marevo.plot import style

SCORE, SEEDS = 40_000, range(1, 6)
DEFAULT, WIDE = "--genome=reflex", "--config=data/wide-reflex.conf"


def time_to_score(binary: Path, race: str, seed: int, ranks: int) -> float:
    """In simulated seconds. The run is resumed, a little at a time, until it gets there."""
    with tempfile.TemporaryDirectory() as kept:
        path = Path(kept, "run.h5")
        for generations in range(2, 100, 1 if race == WIDE else 4):
            words = ["evolve", race, f"--seed={seed}", f"--generations={generations}"]
            words += ["--validate-every=1", "--resume", f"--out={path}"]
            with tempfile.TemporaryDirectory() as folder:
                scaling.launch(binary, words, ranks, folder)
            with h5py.File(path) as run:
                (there,) = np.nonzero(run["validation"][:] >= SCORE)
                if len(there):
                    return float(run["provenance/seconds"][: there[0] + 1].sum())
    return np.inf


def main(picture: str) -> None:
    binary = scaling.build(scaling.ROOT / "build-smpi")
    times = pd.DataFrame(index=SEEDS)
    for race, ranks in ((DEFAULT, 1), (WIDE, 256), (WIDE, 32)):
        times[ranks] = [time_to_score(binary, race, seed, ranks) for seed in SEEDS]
        print(times.to_string(), flush=True)
    times = times.sort_index(axis="columns")
    print("times as soon, by medians:", (times[1].median() / times.median()).to_dict())

    ax = Figure(figsize=(6, 3.6), layout="constrained").subplots()
    style.prepare(ax, "both")
    ax.plot(times.T, "o", color=style.BLUE, alpha=0.4)
    ax.plot(times.median(), color=style.BLUE)
    ax.set(xscale="log", yscale="log", xlabel="Ranks", ylabel=f"Seconds to a score of {SCORE:,}")
    ax.set_xticks(times.columns, [f"{n}\n{'wide' if n > 1 else 'default'}" for n in times.columns])
    ax.yaxis.set_major_formatter("{x:g}")
    ax.figure.savefig(picture, dpi=110)


if __name__ == "__main__":
    main(*sys.argv[1:])
