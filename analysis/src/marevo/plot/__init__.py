"""Figures. Each function draws on `ax`, or on a new figure, and returns the axes.

None changes matplotlib's global settings.
"""

from marevo.plot.curves import bands, diversity, learning_curve
from marevo.plot.outcomes import endings, wins_by_level
from marevo.plot.scores import heat_map, intervals

__all__ = [
    "bands",
    "diversity",
    "endings",
    "heat_map",
    "intervals",
    "learning_curve",
    "wins_by_level",
]
