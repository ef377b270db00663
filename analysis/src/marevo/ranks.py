"""Sharing an evaluator's work among the ranks of an mpi4py communicator."""

import atexit
import contextlib
from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from marevo.errors import CommandError, InputError
from marevo.outcomes import OUTCOME, completed

# From an evaluator's options to what gives the outcomes of genomes and seeds.
Play = Callable[[Any], Callable[[Any, NDArray[np.int32]], NDArray[Any]]]


class Ranks:
    """Rank 0 sends what is to be played, and every rank gets all the outcomes."""

    _shared: ClassVar[dict[int, "Ranks"]] = {}

    def __init__(self, comm: Any, play: Play) -> None:
        self.comm, self.play = comm.Dup(), play
        self.is_open = True
        atexit.register(self.close)

    @classmethod
    def of(cls, comm: Any, play: Play) -> "Ranks":
        """All evaluators on a communicator share one, so a rank that serves one serves them all."""
        if not all(hasattr(comm, name) for name in ("Dup", "bcast", "py2f")):
            raise InputError(f"comm is {comm!r}, not an mpi4py communicator")
        key = comm.py2f()
        if key not in cls._shared or not cls._shared[key].is_open:
            cls._shared[key] = cls(comm, play)
        return cls._shared[key]

    def _share(self, options: Any, genomes: Any, seeds: NDArray[np.int32]) -> Any:
        """Plays go round the ranks in turn, so that each gets its part of the costly genomes."""
        rank, size = self.comm.rank, self.comm.size
        try:
            play = self.play(options)
            return [
                play(genomes[(rank - i * len(genomes)) % size :: size], seeds[i : i + 1])
                for i in range(len(seeds))
            ]
        except Exception as error:  # all ranks raise it, and so none is left waiting
            return error

    def turn(self, request: Any) -> NDArray[Any] | None:
        """Rank 0 requests options, genomes, seeds and a number of levels; or None, to close."""
        if not self.is_open:
            raise InputError("the evaluator is closed")
        request = self.comm.bcast(request)
        if request is None:
            self.is_open = False
            return None
        if isinstance(request, Exception):
            raise request
        options, genomes, seeds, levels = request
        outcomes = np.zeros((len(genomes), len(seeds), levels), OUTCOME)
        for rank, share in enumerate(self.comm.allgather(self._share(options, genomes, seeds))):
            if isinstance(share, Exception):
                raise share
            for i, played in enumerate(share):
                outcomes[
                    (rank - i * len(genomes)) % self.comm.size :: self.comm.size, i : i + 1
                ] = played
        return completed(outcomes)

    def close(self) -> None:
        """On the other ranks, it serves until rank 0 closes too."""
        while self.is_open:
            with contextlib.suppress(InputError, CommandError):  # rank 0 has raised it
                self.turn(None)
