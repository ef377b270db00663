#!/usr/bin/env python3
"""The vector environment's steps a second: in an earlier checkout, now, and now on two threads.

Each measure is a process of its own, and they take turns. Times on one thread are processor times.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
STEPS = 1_000_000
ACTIONS = {"random keys": tuple(range(32)), "running right": (18, 26)}
CASES = [(seen, keys) for seen in ("view", "v1", "v2", "reflex") for keys in ACTIONS]


def print_speeds(worlds: int, threads: int) -> None:
    """Millions of steps a second, for each case."""
    import gymnasium
    import numpy as np

    clock = time.process_time if threads == 1 else time.perf_counter
    for seen, keys in CASES:
        options = {"observation": seen} | ({"threads": threads} if threads > 1 else {})
        envs = gymnasium.make_vec("marevo:marevo/Mario-v0", worlds, **options)
        actions = np.random.default_rng(1).choice(
            ACTIONS[keys], (max(STEPS // worlds, 400), worlds)
        )
        envs.reset(seed=1)
        start = clock()
        for action in actions:
            envs.step(action)
        print(actions.size / (clock() - start) / 1e6)


def speeds(checkout: Path, program: str, worlds: int, threads: int) -> list[float]:
    paths = {"PYTHONPATH": str(checkout / "analysis" / "src"), "MAREVO": program}
    command = [sys.executable, __file__, f"--worlds={worlds}", f"--only-threads={threads}"]
    environment = os.environ | paths | {"OPENBLAS_NUM_THREADS": "1"}
    return list(map(float, subprocess.check_output(command, env=environment).split()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--before", type=Path, help="an earlier checkout, with its build/")
    parser.add_argument("--worlds", type=int, default=256)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only-threads", type=int, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.only_threads:
        print_speeds(arguments.worlds, arguments.only_threads)
        return
    program = os.environ.get("MAREVO", str(ROOT / "build" / "marevo"))
    sides = {f"{n} thread(s)": (ROOT, program, n) for n in (1, arguments.threads)}
    if before := arguments.before:
        sides = {"before": (before, str(before / "build" / "marevo"), 1)} | sides
    rounds = [
        [speeds(folder, built, arguments.worlds, n) for folder, built, n in sides.values()]
        for _ in range(arguments.rounds)
    ]
    print(f"{'million steps a second':>24}", *(f"{name:>12}" for name in sides))
    for i, case in enumerate(CASES):
        medians = (statistics.median(r[side][i] for r in rounds) for side in range(len(sides)))
        print(f"{', '.join(case):>24}", *(f"{median:12.2f}" for median in medians))


if __name__ == "__main__":
    main()
