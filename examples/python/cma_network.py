"""CMA-ES on a small network. Each world of a vector environment is played by other weights.

python cma_network.py [GENERATIONS]
"""

import sys
from typing import Any

import cma
import gymnasium
import marevo
import numpy as np

POPULATION, LEVELS, SENSORS, HIDDEN = 24, 12, 11, 6
SIZE = (SENSORS + 1) * HIDDEN + HIDDEN * 3
RIGHT, JUMP, SPEED = 2, 8, 16


def keys(weights: Any, readings: Any) -> Any:
    """With a row of weights for each row of readings."""
    inputs = np.column_stack([readings, np.ones(len(readings))])
    first = weights[:, : -HIDDEN * 3].reshape(-1, SENSORS + 1, HIDDEN)
    second = weights[:, -HIDDEN * 3 :].reshape(-1, HIDDEN, 3)
    return (np.tanh(inputs[:, None] @ first) @ second > 0)[:, 0] @ (RIGHT, JUMP, SPEED)


envs = gymnasium.make_vec("marevo/Mario-v0", num_envs=POPULATION * LEVELS, observation="v1")
search = cma.CMAEvolutionStrategy(
    np.zeros(SIZE), 1, {"popsize": POPULATION, "seed": 1, "verbose": -9}
)
for generation in range(int(sys.argv[1]) if sys.argv[1:] else 100):
    candidates = search.ask()
    weights = np.repeat(candidates, LEVELS, axis=0)
    same_levels = {"level": np.tile(range(LEVELS), POPULATION), "level_seed": generation}
    readings, _ = envs.reset(options=same_levels)
    fitness, playing = np.zeros(len(weights)), np.ones(len(weights), bool)
    while playing.any():
        readings, rewards, terminated, truncated, _ = envs.step(keys(weights, readings))
        fitness += rewards * playing
        playing &= ~(terminated | truncated)
    scores = fitness.reshape(POPULATION, LEVELS).sum(axis=1)
    search.tell(candidates, list(-scores))
    print(f"generation {generation}: mean {scores.mean():.0f}")

network = marevo.Policy(lambda seen: keys(search.mean[None], seen), observation="v1", batched=True)
episodes = marevo.Evaluator().evaluate({"network": network}, "forward-jump")
print(marevo.agent_scores(episodes).mean())
