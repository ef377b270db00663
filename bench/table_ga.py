#!/usr/bin/env python3
"""The generation of the table GA's first win, over run seeds 1 to 50: table_ga.py [MAREVO]"""

import subprocess
import sys
import tempfile
from pathlib import Path

import h5py
import numpy as np

SEEDS = range(1, 51)
GENERATIONS = 500
WON = 0  # in the run file's list of endings


def first_win(binary: str, seed: int, keys: str, out: Path) -> float:
    """Generations count from 0. Infinite for a run that never wins."""
    options = {"genome": "table", "allowed-keys": keys, "generations": GENERATIONS, "seed": seed}
    arguments = [f"--{name}={value}" for name, value in options.items()]
    subprocess.run(
        [binary, "evolve", *arguments, "--progress=none", "--force", "--out", out],
        stdout=subprocess.DEVNULL,
        check=True,
    )
    with h5py.File(out) as run:
        return float(min(np.flatnonzero(run["endings"][:, 0, WON]), default=np.inf))


def main() -> None:
    binary = sys.argv[1] if len(sys.argv) > 1 else "build/marevo"
    with tempfile.TemporaryDirectory() as folder:
        for keys in ("left,right,down,jump,speed", "right,down,jump,speed"):
            wins = np.sort([first_win(binary, s, keys, Path(folder, "run.h5")) for s in SEEDS])
            print(f"--allowed-keys {keys}")
            for limit in (50, 100, 200, 300, 400, GENERATIONS):
                print(f"  won within {limit} generations: {np.sum(wins < limit)} of {len(wins)}")
            print(f"  median over all runs: {np.median(wins):g}")
            print("  first wins:", *(f"{generation:g}" for generation in wins[np.isfinite(wins)]))


if __name__ == "__main__":
    main()
