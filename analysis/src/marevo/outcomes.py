"""What an episode comes to: mv_result, the one struct of the library that is mirrored here."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

COUNTS = ("time_left", "steps", "coins", "kills", "stomp_kills", "fire_kills", "shell_kills")
_OF_OUTCOME = np.dtype(
    [
        ("fitness", "f8"),
        ("distance", "f4"),
        *((name, "i4") for name in COUNTS),
        ("ending", "u1"),
        ("mode", "u1"),
        ("won", "?"),  # in what is padding to C
    ],
    align=True,
)
_OF_BEHAVIOUR = np.dtype(
    [("jumps", "i4"), ("air_steps", "i4"), ("mean_height", "f4"), ("nodes", "i8")], align=True
)
_FIELDS: Any = {
    name: (kind, start + offset)
    for part, start in ((_OF_OUTCOME, 0), (_OF_BEHAVIOUR, _OF_OUTCOME.itemsize))
    for name, (kind, offset, *_) in (part.fields or {}).items()
}
OUTCOME = np.dtype(_FIELDS, align=True)
C_OUTCOME_BYTES = slice(8, 44)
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
