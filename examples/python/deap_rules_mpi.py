"""deap_rules.py on any number of ranks, with the same result.

mpirun python deap_rules_mpi.py [GENERATIONS]
"""

import sys

import marevo
from deap_rules import OPTIONS, evolve
from mpi4py import MPI

evaluator = marevo.Evaluator(comm=MPI.COMM_WORLD, **OPTIONS)
if not evaluator.serve():
    evolve(evaluator, int(sys.argv[1]) if sys.argv[1:] else 50)
