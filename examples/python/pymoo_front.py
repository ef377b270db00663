"""pymoo's NSGA-II on reflex rules: score against the number of rules.

python pymoo_front.py [GENERATIONS]
"""

import sys
from typing import Any

import marevo
import numpy as np
from pymoo.algorithms.moo.nsga2 import NSGA2
from pymoo.core.crossover import Crossover
from pymoo.core.mutation import Mutation
from pymoo.core.problem import Problem
from pymoo.optimize import minimize

POPULATION, SEEDS = 60, range(8)
evaluator = marevo.Evaluator(genome="reflex", rules=8, crossover=0.5)
rng = np.random.default_rng(1)


class ScoreAndSize(Problem):
    def _evaluate(self, x: Any, out: dict[str, Any], *_: Any, **__: Any) -> None:
        score = evaluator.play(x, SEEDS)["fitness"].sum(axis=2).mean(axis=1)
        actions = x.reshape(len(x), *evaluator.genome_shape)[..., -1]
        out["F"] = np.column_stack([-score, (actions >= 0).sum(axis=1)])


class SwapRules(Crossover):
    def _do(self, problem: Any, x: Any, **_: Any) -> Any:
        return np.reshape(evaluator.cross(x[0], x[1], rng), x.shape)


class MutateRules(Mutation):
    def _do(self, problem: Any, x: Any, **_: Any) -> Any:
        return evaluator.mutate(x, rng).reshape(x.shape)


first = evaluator.random(POPULATION, rng).reshape(POPULATION, -1)
nsga2 = NSGA2(POPULATION, sampling=first, crossover=SwapRules(2, 2), mutation=MutateRules())
generations = int(sys.argv[1]) if sys.argv[1:] else 100
result = minimize(ScoreAndSize(first.shape[1], n_obj=2), nsga2, ("n_gen", generations), seed=1)

for index in np.unique(result.F[:, 1], return_index=True)[1]:
    loss, size = result.F[index]
    print(f"# {size:.0f} rules score {-loss:.0f} on the training seeds")
    print(evaluator.rules(result.X[index]))
