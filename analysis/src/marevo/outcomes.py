"""What an episode comes to: the library's mv_result, as a NumPy type."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

COUNTS = ("time_left", "steps", "coins", "kills", "stomp_kills", "fire_kills", "shell_kills")
_FIELDS: Any = {
    "fitness": ("f8", 0),
    "distance": ("f4", 8),
    **{name: ("i4", 12 + 4 * i) for i, name in enumerate(COUNTS)},
    **{"ending": ("u1", 40), "mode": ("u1", 41), "won": ("?", 42)},  # `won` is padding to C
    "furthest": ("f4", 44),
    **{"jumps": ("i4", 48), "air_steps": ("i4", 52), "mean_height": ("f4", 56)},
    "nodes": ("i8", 64),
}
OUTCOME = np.dtype(_FIELDS, align=True)
C_OUTCOME_BYTES = slice(8, 48)
_OF_C: Any = {name: (kind, at - 8) for name, (kind, at) in _FIELDS.items() if 8 <= at < 48}
C_OUTCOME = np.dtype(_OF_C)
PADDING_BYTES = np.r_[43:48, 60:64]
NOT_ENDED = 255


def as_bytes(outcomes: NDArray[Any]) -> NDArray[np.uint8]:
    """A row for each episode, in the same memory."""
    return outcomes.reshape(-1).view(np.uint8).reshape(-1, OUTCOME.itemsize)


def completed(outcomes: NDArray[Any]) -> NDArray[Any]:
    """Fills in what C left, so that equal outcomes are equal bytes."""
    outcomes["won"] = outcomes["ending"] == 0
    as_bytes(outcomes)[:, PADDING_BYTES] = 0
    return outcomes
