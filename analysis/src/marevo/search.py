"""marevo's strategies, with the playing left to the caller; and whole runs in this process."""

import contextlib
import ctypes
import math
import sys
import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from marevo.cluster import Cluster
from marevo.config import Config, option, players_for, spelled
from marevo.errors import InputError
from marevo.library import Handle, Stopped, encode, lib
from marevo.outcomes import OUTCOME

if TYPE_CHECKING:
    import pandas as pd

    from marevo.run import Run

BAR_WIDTH = 30
SECONDS_BETWEEN_BARS = 0.2


class _Scores(ctypes.Structure):
    _fields_ = (
        ("genome_count", ctypes.c_int),
        ("scores", ctypes.c_void_p),
        ("case_count", ctypes.c_int),
        ("cases", ctypes.c_void_p),
        ("measure_count", ctypes.c_int),
        ("measures", ctypes.c_void_p),
    )


def _numbers(what: str, values: Any, genomes: int, dimensions: int) -> NDArray[np.float64]:
    """With a row for each genome."""
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise InputError(f"{what} must make a rectangular array") from error
    if array.dtype.kind not in "biuf":
        raise InputError(
            f"{what} must be plain numbers, or else the whole array that Evaluator.play() returns"
        )
    if array.ndim != dimensions or len(array) != genomes:
        wanted = f"({genomes},)" if dimensions == 1 else f"({genomes}, any)"
        raise InputError(f"{what} of the shape {array.shape}, but {wanted} was asked")
    return np.ascontiguousarray(array, np.float64)


class Search:
    """Ask and tell, with the options of `marevo evolve`. A race is run within `ask()`."""

    def __init__(self, **options: Any) -> None:
        config = Config(options)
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

    def tell(self, outcomes: Any, *, cases: Any = None, measures: Any = None) -> None:
        """The outcomes from an evaluator with the same options, or a score for each genome.

        With scores, lexicase needs `cases`, and nsga2 and map-elites need `measures`: a row for
        each genome. Outcomes whose fitness was changed are refused.
        """
        with self._search.lock:
            if self._asked is None:
                raise InputError("nothing has been asked")
            if not isinstance(outcomes, np.ndarray) or outcomes.dtype != OUTCOME:
                self._tell_scores(len(self._asked[0]), outcomes, cases, measures)
                self._asked = None
                return
            if cases is not None or measures is not None:
                raise InputError("cases and measures go with plain scores, and not with outcomes")
            levels = math.prod(text.count(",") + 1 for text in self.levels.values())
            shape = (len(self._asked[0]), len(self._asked[1]), levels)
            if outcomes.shape != shape:
                raise InputError(f"outcomes of the shape {outcomes.shape}, but {shape} was asked")
            results = np.ascontiguousarray(outcomes)
            lib().search_tell_results(self._search, results.ctypes, results.size)
            self._asked = None

    def _tell_scores(self, count: int, scores: Any, cases: Any, measures: Any) -> None:
        none = np.zeros((count, 0))
        scores = _numbers("scores", scores, count, 1)
        cases = _numbers("cases", none if cases is None else cases, count, 2)
        measures = _numbers("measures", none if measures is None else measures, count, 2)
        told = _Scores(
            count,
            scores.ctypes.data,
            cases.shape[1],
            cases.ctypes.data,
            measures.shape[1],
            measures.ctypes.data,
        )
        lib().search_tell_scores(self._search, ctypes.byref(told))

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


def _finish_run(config: Config, players: Any) -> None:
    run = ctypes.c_void_p()
    lib().run_open(config, players, ctypes.byref(run))
    try:
        lib().run_finish(run)
    finally:
        lib().run_close(run)


def _finish_sweep(config: Config, players: Any) -> None:
    report = ctypes.c_char_p()
    try:
        lib().sweep_finish(config, players, None, ctypes.byref(report))
        if option(config, "dry-run") == "on":
            print((report.value or b"").decode(errors="backslashreplace"), end="")
    finally:
        lib().text_free(report)


def _carry_out(
    configure: Callable[[], Config],
    finish: Callable[[Config, Any], None],
    progress: bool | None,
    comm: Any,
    threads: Any,
) -> None:
    cluster, bar = None if comm is None else Cluster.of(comm, int(threads or 0)), _Bar()

    def work() -> None:
        config = configure()
        if progress or (progress is None and (sys.stderr.isatty() or "ipykernel" in sys.modules)):
            lib().config_on_progress(config, bar.callback, None)
        players = cluster or players_for(config)
        with contextlib.suppress(Stopped):
            players.interruptibly(lambda: finish(config, players))

    try:
        cluster.together(work) if cluster else work()
    finally:
        if bar.shown_at:
            print(file=sys.stderr)


def evolve(*, progress: bool | None = None, comm: Any = None, **options: Any) -> "Run":
    """`marevo evolve`, on the threads of this process: `evolve(out="run.h5", lambda_=45)`.

    Ctrl-C raises KeyboardInterrupt as usual, and `resume=True` then goes on. After `max_time` the
    run is returned unfinished. A bar shows in a terminal or a notebook, unless `progress` says.
    With `comm`, every rank calls it, and then reads the file.
    """
    from marevo.run import load

    _carry_out(
        lambda: Config(options, "evolve"), _finish_run, progress, comm, options.get("threads")
    )
    return load(option(Config({"out": options["out"]}, "evolve"), "out"))


def _sweep_config(options: dict[str, Any]) -> Config:
    words = [b"sweep"]
    for name, value in options.items():
        items = [*value] if isinstance(value, Iterable) and not isinstance(value, str) else [value]
        is_nested = any(isinstance(item, list | tuple | range | np.ndarray) for item in items)
        for each in () if value is None else items if is_nested else [items]:
            words.append(encode(f"--{name.removesuffix('_').replace('_', '-')}={spelled(each)}"))
    config = Config({}, "sweep")
    argv = (ctypes.c_char_p * (len(words) + 1))(*words)
    lib().config_parse(config, ctypes.byref(ctypes.c_int(len(words))), argv)
    return config


def sweep(*, progress: bool | None = None, comm: Any = None, **options: Any) -> "pd.DataFrame":
    """`marevo sweep`, and then `load_sweep`: `sweep(out="grid", mu=[1, 5], repeats=3)`.

    An option that is itself a list is swept by a list of lists. Otherwise it is as `evolve()`, but
    has no `max_time`. A dry run prints its plan, and returns an empty table.
    """
    import pandas as pd

    from marevo.sweeps import load_sweep

    if options.get("max_time") is not None:
        raise InputError("max_time is for the command `marevo sweep`; here, Ctrl-C stops a sweep")
    _carry_out(
        lambda: _sweep_config(options), _finish_sweep, progress, comm, options.get("threads")
    )
    return pd.DataFrame() if options.get("dry_run") else load_sweep(options["out"])
