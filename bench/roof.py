#!/usr/bin/env python3
"""How much of their score agents earn on the roof of underground levels: bench/roof.py AGENT...

It traces the underground levels of the first 50 test seeds, or of those from FIRST_SEED.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "analysis" / "src"))

import marevo

FIRST_SEED = int(os.environ.get("FIRST_SEED", "2100000000"))
X, Y = 5, 6  # columns of a trace
FIRST_ROOFED_PIXEL = 80


def pixels_on_roof(agent: str, seed: int, difficulty: int) -> float:
    level = ["--level-seed", seed, "--difficulty", difficulty, "--type", 1]
    rows = [line.split() for line in marevo.call("trace", "--agent", agent, *level).splitlines()]
    x, y = np.array([(row[X], row[Y]) for row in rows if row[0].isdigit()], float).T
    gains = np.diff(np.maximum.accumulate(x), prepend=x[0])
    return float(gains[(y < 0) & (x >= FIRST_ROOFED_PIXEL)].sum())


def main(*agents: str) -> None:
    for agent in agents:
        episodes = marevo.Evaluator().evaluate(
            agent, level_seeds=range(FIRST_SEED, FIRST_SEED + 50)
        )
        caves = episodes[episodes["type"] == 1]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            levels = [agent] * len(caves), caves["level_seed"], caves["difficulty"]
            roof = np.array(list(pool.map(pixels_on_roof, *levels)))
        # An episode's fitness is shared out by the distance made on the roof and below it.
        earned = (caves["fitness"] * np.minimum(roof / caves["distance"], 1)).sum()
        if not roof.any():
            print(f"{agent}: never on the roof")
            continue
        print(
            f"{agent}: on the roof in {(roof > 0).mean():.0%} of underground levels, "
            f"for {earned / episodes['fitness'].sum():.1%} of its score; it wins "
            f"{caves['won'][roof > 0].mean():.0%} of those, and "
            f"{caves['won'][roof == 0].mean():.0%} of the others"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
