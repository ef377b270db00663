"""Figures. Each function but `follow` draws on `ax`, or on a new figure, and returns the axes.

None changes matplotlib's global settings.
"""

from marevo.plot.curves import bands, diversity, islands, learning_curve
from marevo.plot.levels import expressive_range
from marevo.plot.live import follow
from marevo.plot.outcomes import endings, wins_by_level
from marevo.plot.population import archive, family_tree, front
from marevo.plot.scores import heat_map, intervals

__all__ = [
    "archive",
    "bands",
    "diversity",
    "endings",
    "expressive_range",
    "family_tree",
    "follow",
    "front",
    "heat_map",
    "intervals",
    "islands",
    "learning_curve",
    "wins_by_level",
]
