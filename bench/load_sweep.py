#!/usr/bin/env python3
"""Seconds to load a sweep of 1,000 runs of 1,000 generations in Python: load_sweep.py [RUN.h5]

The runs are copies of one real run: the given one, or else one with the paper's population on a
short level. They take 2.6 GB in the temporary folder, and are read from the page cache.
"""

import shutil
import sys
import tempfile
import time
from pathlib import Path
from typing import Literal

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "analysis" / "src"))

import marevo

CELLS, REPEATS = 50, 20


def make_sweep(folder: Path) -> None:
    if len(sys.argv) > 1:
        run = Path(sys.argv[1])
    else:
        run = folder / "original.h5"
        marevo.call("evolve", "--out", run, "--seed", 1, "--length", 50, "--time-limit", 2)
    rows = ["file,repeat,seed,mu"]
    for mu in range(1, CELLS + 1):
        for repeat in range(REPEATS):
            shutil.copyfile(run, folder / f"{mu}-{repeat}.h5")
            rows.append(f"{mu}-{repeat}.h5,{repeat},{repeat},{mu}")
    (folder / "manifest.csv").write_text("\n".join(rows) + "\n")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        make_sweep(Path(folder))
        groupings: tuple[Literal["run", "generation"], ...] = ("run", "generation")
        for per in groupings:
            wall, cpu = time.perf_counter(), time.process_time()
            table = marevo.load_sweep(folder, per)
            wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
            if not (table["status"] == "finished").all():
                sys.exit(f"not a finished run: {table['status'][0]} {table['message'][0]}")
            print(f"per {per}: {len(table):,} rows in {wall:.2f} s, with {cpu:.2f} s of CPU time")


if __name__ == "__main__":
    main()
