#!/usr/bin/env python3
"""How well a sweep uses its ranks: its wall time against its runs' times on one rank.

Run it on an idle machine. Options that it does not know go to marevo.
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

GRID = ["--mu=1,5,10", "--lambda=20,45", "--mutation=0.02,0.1,0.3", "--repeats=5"]
ALLOWED_EXCESS = 0.1


def seconds_of(launcher: list[str], options: list[str]) -> float:
    binary = os.environ.get("MAREVO", str(Path(__file__).resolve().parents[1] / "build" / "marevo"))
    with tempfile.TemporaryDirectory() as folder:
        sweep = [binary, "sweep", *GRID, "--generations=100", "--seed=1", "--out", folder]
        start = time.monotonic()
        subprocess.run([*launcher, *sweep, *options], check=True, stdout=subprocess.DEVNULL)
        return time.monotonic() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--ranks", type=int, default=2)
    arguments, options = parser.parse_known_args()
    # On one rank the runs follow each other, so this is the sum of their times.
    alone = seconds_of([], ["--threads=1", *options])
    together = seconds_of(["mpirun", "-n", str(arguments.ranks)], options)
    excess = together / (alone / arguments.ranks) - 1
    print(f"90 runs: {alone:.1f} s on one rank, {together:.1f} s on {arguments.ranks}")
    print(f"{excess:+.1%} against an even split; the aim is {ALLOWED_EXCESS:+.0%} at most")
    return int(excess > ALLOWED_EXCESS)


if __name__ == "__main__":
    raise SystemExit(main())
