"""Evolves levels that can be won, one for each mix of jumps and leniency (MAP-Elites on DEAP).

python deap_levels.py [GENERATIONS] [FOLDER]
"""

import random
import sys
from pathlib import Path
from typing import Any

import marevo
from deap import algorithms, base, creator, tools

ROWS, PIECES, PIECE_WIDTH, BATCH = 16, 24, 3, 64
# A gene is a piece of level: the height of its ground, where 0 is a pit, and what stands on it.
HEIGHTS, THINGS = (0, 0, 2, 2, 2, 3, 4, 6), "----gky?"
FLAT = HEIGHTS.index(2) * len(THINGS)
MOST = len(HEIGHTS) * len(THINGS) - 1


def text_of(genes: list[int]) -> str:
    columns = []
    for gene in [FLAT, FLAT, *genes, FLAT]:
        height, thing = HEIGHTS[gene // len(THINGS)], THINGS[gene % len(THINGS)]
        piece = [list("-" * (ROWS - height) + "X" * height) for _ in range(PIECE_WIDTH)]
        if height:
            piece[1][ROWS - height - (4 if thing == "?" else 1)] = thing
        columns += piece
    return "".join("".join(row) + "\n" for row in zip(*columns, strict=True))


random.seed(1)
creator.create("Variety", base.Fitness, weights=(1.0,))
creator.create("Level", list, fitness=creator.Variety)
toolbox = base.Toolbox()
toolbox.register("mate", tools.cxTwoPoint)
toolbox.register("mutate", tools.mutUniformInt, low=0, up=MOST, indpb=0.1)

# The most varied level that was won, by its jumps and its leniency.
archive: dict[tuple[int, int], Any] = {}
parents = [creator.Level([FLAT] * PIECES)]
for _ in range(int(sys.argv[1]) if sys.argv[1:] else 300):
    children = algorithms.varAnd(random.choices(parents, k=BATCH), toolbox, cxpb=0.5, mutpb=1)
    rows = marevo.judge([text_of(child) for child in children], nodes=50_000)
    for child, row in zip(children, rows.itertuples(), strict=True):
        child.fitness.values = (len({text_of([gene]) for gene in child}),)
        cell = (row.jumps, row.leniency)
        if row.verdict == "won" and (cell not in archive or child.fitness > archive[cell].fitness):
            archive[cell] = child
    parents = list(archive.values())

folder = Path(sys.argv[2] if sys.argv[2:] else "evolved")
folder.mkdir(parents=True, exist_ok=True)
for (jumps, leniency), level in archive.items():
    (folder / f"jumps{jumps}_leniency{leniency}.txt").write_text(text_of(level))
print(f"{len(archive)} levels that can be won are in {folder}")
