"""Load, plot and compare the results of marevo.

import marevo
run = marevo.load("run.h5")
marevo.plot.learning_curve(run).figure.savefig("curve.pdf")
"""

from marevo import plot
from marevo.binary import call
from marevo.episodes import agent_scores, load_episodes
from marevo.errors import CommandError, InputError
from marevo.replay import Replay
from marevo.run import Run, load
from marevo.run_file import Champion
from marevo.statistics import compare, summarise
from marevo.sweep import cell_scores, load_sweep, swept_options

__version__ = "0.1.0"

__all__ = [
    "Champion",
    "CommandError",
    "InputError",
    "Replay",
    "Run",
    "agent_scores",
    "call",
    "cell_scores",
    "compare",
    "load",
    "load_episodes",
    "load_sweep",
    "plot",
    "summarise",
    "swept_options",
]
