"""Evolve, play, load, plot and compare Mario agents.

import marevo
run = marevo.evolve(out="run.h5", generations=100)
marevo.plot.learning_curve(run).figure.savefig("curve.pdf")
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from marevo.errors import CommandError, InputError

if TYPE_CHECKING:
    from marevo import plot
    from marevo.binary import call
    from marevo.episodes import agent_scores, load_episodes
    from marevo.evaluator import Evaluator
    from marevo.latex import to_latex
    from marevo.replay import Replay
    from marevo.run import Run, load
    from marevo.run_file import Champion
    from marevo.search import Search, evolve
    from marevo.statistics import compare, summarise
    from marevo.sweep import cell_scores, load_sweep, swept_options
    from marevo.worlds import Policy

__version__ = "0.3.0"

__all__ = [
    "Champion",
    "CommandError",
    "Evaluator",
    "InputError",
    "Policy",
    "Replay",
    "Run",
    "Search",
    "agent_scores",
    "call",
    "cell_scores",
    "compare",
    "evolve",
    "load",
    "load_episodes",
    "load_sweep",
    "plot",
    "summarise",
    "swept_options",
    "to_latex",
]

# Imported on first use, since plotting and statistics take seconds to load.
_HOMES = {
    "binary": ("call",),
    "episodes": ("agent_scores", "load_episodes"),
    "evaluator": ("Evaluator",),
    "latex": ("to_latex",),
    "replay": ("Replay",),
    "run": ("Run", "load"),
    "run_file": ("Champion",),
    "search": ("Search", "evolve"),
    "statistics": ("compare", "summarise"),
    "sweep": ("cell_scores", "load_sweep", "swept_options"),
    "worlds": ("Policy",),
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"marevo.{home}"), name)
    if name.isidentifier() and not name.startswith("_") and find_spec(f"marevo.{name}"):
        return import_module(f"marevo.{name}")
    raise AttributeError(f"module 'marevo' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


if find_spec("gymnasium"):
    import_module("gymnasium").register(
        "marevo/Mario-v0", "marevo.env:MarioEnv", vector_entry_point="marevo.env:MarioVectorEnv"
    )
