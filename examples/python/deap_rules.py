"""DEAP's (mu + lambda) algorithm on rule sets, with marevo's operators and marevo playing.

python deap_rules.py [GENERATIONS]
"""

import random
import sys
from typing import Any

import marevo
import numpy as np
from deap import algorithms, base, creator, tools

SEEDS = range(8)
OPTIONS: dict[str, Any] = {"genome": "v1", "rules": 10, "mutation": 0.03, "crossover": 0.5}


def evolve(evaluator: marevo.Evaluator, generations: int) -> None:
    random.seed(1)
    rng = np.random.default_rng(1)
    creator.create("Score", base.Fitness, weights=(1.0,))
    creator.create("Rules", np.ndarray, fitness=creator.Score)

    def score_all(_: Any, population: Any) -> list[tuple[float]]:
        fitness = evaluator.play(population, SEEDS)["fitness"]
        return [(score,) for score in fitness.sum(axis=2).mean(axis=1)]

    def mate(a: Any, b: Any) -> tuple[Any, Any]:
        a[:], b[:] = (children[0] for children in evaluator.cross([a], [b], rng))
        return a, b

    def mutate(genome: Any) -> tuple[Any]:
        genome[:] = evaluator.mutate([genome], rng)[0]
        return (genome,)

    toolbox = base.Toolbox()
    toolbox.map, toolbox.evaluate = score_all, None  # a whole generation in one call
    toolbox.mate, toolbox.mutate = mate, mutate
    toolbox.register("select", tools.selTournament, tournsize=4)

    population = [creator.Rules(genome) for genome in evaluator.random(40, rng)]
    best = tools.HallOfFame(1, similar=np.array_equal)
    scores = tools.Statistics(lambda genome: genome.fitness.values[0])
    scores.register("best", max)
    algorithms.eaMuPlusLambda(population, toolbox, 40, 80, 0.3, 0.7, generations, scores, best)

    print(evaluator.prune(best[0]))
    episodes = evaluator.evaluate({"DEAP": best[0]}, "hand-v1")
    print(marevo.compare(marevo.agent_scores(episodes)))


if __name__ == "__main__":
    evolve(marevo.Evaluator(**OPTIONS), int(sys.argv[1]) if sys.argv[1:] else 50)
