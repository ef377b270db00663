"""Evolves a level that astar wins and the reflex champion loses, with as little in it as may be.

python evolve_level.py [GENERATIONS] > level.txt
"""

import sys
from pathlib import Path

import marevo
import numpy as np
from numpy.typing import NDArray

CHAMPION = Path(__file__).resolve().parents[2] / "data" / "champion-reflex.rules"
ROWS, COLUMNS, CLEAR, PARENTS, CHILDREN = 15, 48, 8, 8, 56
evaluator = marevo.Evaluator(time_limit=15)
rng = np.random.default_rng(1)
Levels = NDArray[np.str_]


def mutate(parent: Levels) -> Levels:
    """A few columns become a pit, a wall, or flat ground with or without an enemy."""
    level = parent.copy()
    first = rng.integers(CLEAR, COLUMNS - CLEAR)
    columns = slice(first, first + rng.integers(1, 5))
    height = rng.choice([0, 2, 2, 2, 3, 4, 5, 6])
    level[:, columns] = "-"
    level[ROWS - height :, columns] = "X"
    if height > 0 and rng.random() < 0.3:
        level[ROWS - height - 1, first] = rng.choice(list("gkyK"))
    return level


def merits(levels: Levels) -> NDArray[np.float64]:
    """Above 1 for a level that parts the two, and the more so the plainer it is."""
    episodes = evaluator.evaluate({"astar": "astar", "rules": CHAMPION}, levels=levels)
    astar, rules = (episodes[episodes["agent"] == name] for name in ("astar", "rules"))
    plainness = (levels == flat).mean(axis=(1, 2))
    delay = rules["steps"].to_numpy() / 1000
    return np.where(astar["won"], np.where(rules["won"], delay, 1 + plainness), -1)


flat = np.full((ROWS, COLUMNS), "-")
flat[-2:] = "X"
parents = flat[None]
for _ in range(int(sys.argv[1]) if sys.argv[1:] else 30):
    levels = np.array([*parents, *map(mutate, rng.choice(parents, CHILDREN))])
    parents = levels[np.argsort(-merits(levels), kind="stable")[:PARENTS]]

if merits(parents[:1])[0] < 1:
    sys.exit("No such level was found; try more generations.")
print("\n".join(map("".join, parents[0])))
