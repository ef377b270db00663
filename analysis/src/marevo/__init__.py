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
    from marevo import plot as plot
    from marevo.binary import call as call
    from marevo.episodes import agent_scores as agent_scores
    from marevo.episodes import load_episodes as load_episodes
    from marevo.evaluator import Evaluator as Evaluator
    from marevo.judging import draw_solution as draw_solution
    from marevo.judging import judge as judge
    from marevo.latex import to_latex as to_latex
    from marevo.network import Network as Network
    from marevo.pages import Replay as Replay
    from marevo.run import Run as Run
    from marevo.run import load as load
    from marevo.run_file import Champion as Champion
    from marevo.search import Search as Search
    from marevo.search import evolve as evolve
    from marevo.search import sweep as sweep
    from marevo.statistics import compare as compare
    from marevo.statistics import summarise as summarise
    from marevo.sweeps import cell_scores as cell_scores
    from marevo.sweeps import load_sweep as load_sweep
    from marevo.sweeps import swept_options as swept_options
    from marevo.worlds import Policy as Policy

__version__ = "0.3.0"

# Imported on first use, since plotting and statistics take seconds to load.
_HOMES = {
    "binary": ("call",),
    "episodes": ("agent_scores", "load_episodes"),
    "evaluator": ("Evaluator",),
    "judging": ("draw_solution", "judge"),
    "latex": ("to_latex",),
    "network": ("Network",),
    "pages": ("Replay",),
    "run": ("Run", "load"),
    "run_file": ("Champion",),
    "search": ("Search", "evolve", "sweep"),
    "statistics": ("compare", "summarise"),
    "sweeps": ("cell_scores", "load_sweep", "swept_options"),
    "worlds": ("Policy",),
}
__all__ = ["CommandError", "InputError", "plot"]
__all__ += [name for names in _HOMES.values() for name in names]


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
