#!/usr/bin/env python3
"""The Python evaluator beside `evolve`, and Gymnasium's CartPole for scale, on one core."""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "analysis" / "src"))

import marevo

WORLDS, STEPS, ROUNDS = 256, 2000, 5


def cartpole_steps_a_second() -> float:
    envs = gymnasium.make_vec("CartPole-v1", num_envs=WORLDS)
    actions = np.random.default_rng(1).choice(2, (STEPS, WORLDS))
    envs.reset(seed=1)
    start = time.perf_counter()
    for action in actions:
        envs.step(action)
    return WORLDS * STEPS / (time.perf_counter() - start) / 1e6


def cost_beside_evolve() -> float:
    """On the very episodes of a run, which plays its duplicates too and is not yet validated."""
    with tempfile.TemporaryDirectory() as folder:
        options: dict[str, Any] = {"threads": 1, "shortcuts": "cycles"}
        run = marevo.evolve(
            out=f"{folder}/run.h5", generations=24, seed=1, save_population=True, **options
        )
    evaluator, start = marevo.Evaluator(**options), time.perf_counter()
    for genomes, seeds in zip(
        run.dataset["population"].values, run.dataset["level_seed"].values, strict=True
    ):
        evaluator.play(genomes, seeds)
    return float((time.perf_counter() - start) / run.generations["seconds"].sum())


def evaluator_steps_a_second() -> float:
    """Skipped steps included, on random v1 genomes."""
    evaluator = marevo.Evaluator(threads=1)
    genomes, _ = marevo.Search(seed=1).ask()
    start = time.perf_counter()
    steps = sum(evaluator.play(genomes, [seed])["steps"].sum() for seed in range(40))
    return float(steps / (time.perf_counter() - start) / 1e6)


CASES: dict[str, Callable[[], float]] = {
    "Evaluator.play over evolve": cost_beside_evolve,
    "million steps a second: Evaluator.play": evaluator_steps_a_second,
    "CartPole-v1": cartpole_steps_a_second,
}
rounds = [[case() for case in CASES.values()] for _ in range(ROUNDS)]
for label, values in zip(CASES, zip(*rounds, strict=True), strict=True):
    print(f"{label:>42}: {statistics.median(values):.2f} ({min(values):.2f} to {max(values):.2f})")
