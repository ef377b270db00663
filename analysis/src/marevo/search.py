"""marevo's strategies, with the playing left to the caller; and whole runs in this process."""

import contextlib
import ctypes
import math
import sys
import time
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from marevo.config import Config, option, players_for
from marevo.errors import InputError
from marevo.library import Handle, Players, Stopped, lib
from marevo.outcomes import OUTCOME

if TYPE_CHECKING:
    from marevo.run import Run

BAR_WIDTH = 30
SECONDS_BETWEEN_BARS = 0.2


class Search:
    """Ask and tell, with the options of `marevo evolve`.

    A race asks many times in a generation. Here it asks about whole levels, so that the same
    evaluator can answer, and so it is far slower than in `evolve()`.
    """

    def __init__(self, **options: Any) -> None:
        config = Config(options)
        if option(config, "strategy") == "race":
            if "race_length" in options:
                raise InputError("a Search races on whole levels; for short ones, set length")
            config.set("race-length", 20_000)
        self._search = Handle(lib().search_new, lib().search_free, config)
        self._genome_shape = config.genome_shape
        self._asked: tuple[NDArray[np.int8], NDArray[np.int32]] | None = None
        self.seed = int(option(lib().search_config(self._search), "seed"))

    @property
    def generation(self) -> int:
        """How many are done."""
        return int(lib().search_generations_done(self._search))

    @property
    def levels(self) -> dict[str, str]:
        """The options for the evaluator that answers the latest question.

        They are the search's own, but that a curriculum or down-sampling asks about other levels.
        """
        config = lib().search_config(self._search)
        return {name: option(config, name) for name in ("difficulties", "types")}

    def ask(self) -> tuple[NDArray[np.int8], NDArray[np.int32]]:
        """Genomes and level seeds, as `Evaluator.play()` takes them; the same until `tell()`."""
        genes, seeds = ctypes.POINTER(ctypes.c_int8)(), ctypes.POINTER(ctypes.c_int32)()
        count, seed_count = ctypes.c_int(), ctypes.c_int()
        with self._search.lock:
            if self._asked is None:
                answers = map(ctypes.byref, (genes, count, seeds, seed_count))
                lib().search_ask(self._search, *answers)
                self._asked = (
                    np.ctypeslib.as_array(genes, (count.value, *self._genome_shape)),
                    np.ctypeslib.as_array(seeds, (seed_count.value,)),
                )
            return self._asked[0].copy(), self._asked[1].copy()

    def tell(self, outcomes: NDArray[Any]) -> None:
        """From an evaluator with the same options. A fitness that was changed is refused."""
        with self._search.lock:
            if self._asked is None:
                raise InputError("nothing has been asked")
            if not isinstance(outcomes, np.ndarray) or outcomes.dtype != OUTCOME:
                raise InputError("outcomes must be the whole array that Evaluator.play() returns")
            levels = math.prod(text.count(",") + 1 for text in self.levels.values())
            shape = (len(self._asked[0]), len(self._asked[1]), levels)
            if outcomes.shape != shape:
                raise InputError(f"outcomes of the shape {outcomes.shape}, but {shape} was asked")
            results = np.ascontiguousarray(outcomes)
            lib().search_tell_results(self._search, results.ctypes, results.size)
            self._asked = None

    @property
    def best(self) -> tuple[NDArray[np.int8], float]:
        """The latest generation's best genome, and its fitness there."""
        genes, fitness = ctypes.POINTER(ctypes.c_int8)(), ctypes.c_double()
        with self._search.lock:
            lib().search_best(self._search, ctypes.byref(genes), ctypes.byref(fitness))
            return np.ctypeslib.as_array(genes, self._genome_shape).copy(), fitness.value


class _Progress(ctypes.Structure):
    _fields_ = (
        ("unit", ctypes.c_char_p),
        *((name, ctypes.c_int64) for name in ("done", "total", "done_before")),
        ("note", ctypes.c_char_p),
    )


class _Bar:
    """One line that rewrites itself, in a terminal and in a notebook alike."""

    def __init__(self) -> None:
        self.shown_at = 0.0
        kind = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.POINTER(_Progress))
        self.callback = kind(lambda _, progress: self.show(progress.contents))

    def show(self, now: _Progress) -> None:
        if now.done < now.total and time.monotonic() < self.shown_at + SECONDS_BETWEEN_BARS:
            return
        self.shown_at = time.monotonic()
        bar = "#" * (BAR_WIDTH * now.done // now.total)
        words = f"{now.unit.decode()} {now.done:,} of {now.total:,}  {now.note.decode():12}"
        print(f"\r[{bar:{BAR_WIDTH}}] {words}", end="", file=sys.stderr, flush=True)


def _run_to_end(config: Config, players: Players) -> None:
    run = ctypes.c_void_p()
    lib().run_open(config, players, ctypes.byref(run))
    try:
        lib().run_finish(run)
    finally:
        lib().run_close(run)


def evolve(*, progress: bool | None = None, **options: Any) -> "Run":
    """`marevo evolve`, on the threads of this process: `evolve(out="run.h5", lambda_=45)`.

    Ctrl-C raises KeyboardInterrupt as usual, and `resume=True` then goes on. After `max_time` the
    run is returned unfinished. A bar shows in a terminal or a notebook, unless `progress` says.
    """
    config, bar = Config(options, "evolve"), _Bar()
    if progress or (progress is None and (sys.stderr.isatty() or "ipykernel" in sys.modules)):
        lib().config_on_progress(config, bar.callback, None)
    players = players_for(config)
    try:
        with contextlib.suppress(Stopped):
            players.interruptibly(lambda: _run_to_end(config, players))
    finally:
        if bar.shown_at:
            print(file=sys.stderr)
    from marevo.run import load

    return load(option(config, "out"))
