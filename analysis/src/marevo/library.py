"""libmarevo, through ctypes. Reading results never needs it."""

import ctypes
import functools
import os
import shutil
import threading
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any, NoReturn

from marevo.errors import CommandError, InputError, printable

NAME = "libmarevo.so.0"
MESSAGE_BYTES = 1024
BAD_INPUT, STOPPED = 2, 3
TYPES = {
    "p": ctypes.c_void_p,
    "s": ctypes.c_char_p,
    "i": ctypes.c_int,
    "u": ctypes.c_uint64,
    "z": ctypes.c_size_t,
    "b": ctypes.c_bool,
    "v": None,
}
# The arguments of the functions that return a status, but for their last, the error.
CHECKED = {
    "config": "new:sp parse:ppp copy:pp set:pss get:psp take_suite:ps scoring_seeds:ppp "
    "level_text:piip",
    "genomes": "picture:ppipp",
    "evaluator": "new:ip results:pppipip genome_results:ppppip",
    "genome": "load:spp from_text:sspp new:ppp genes:ppp text:pp explain:ppp prune:ppp "
    "replay:pspp losses:ppp steps:ppiip",
    "genes": "draw:pupi mutate:pupi cross:pupi text:spiip",
    "sweep": "finish:pppp states:sp",
    "judge": "csv:ppp",
    "keys": "replay:pzspp",
    "search": "new:pp ask:ppppp tell_results:ppi tell_scores:pp best:ppp",
    "run": "open:ppp finish:p close:p",
    "env": "of_config:pibp clone:pp seed_world:piu outcomes:pp start:piip advance:pppp "
    "level:pipp outcome:pip look:ppp sensor:pippp sense:pp draw:pip advance_into:pp set_threads:pi",
}
# The result and then the arguments of the others.
PLAIN = {
    "config": "free:vp levels:ippp on_progress:vppp on_warning:vppp level_count:ips level_name:spi",
    "evaluator": "free:vp on_stop:vppp",
    "genome": "free:vp",
    "genes": "count:zp columns:ip",
    "search": "free:vp config:pp generations_done:ip",
    "env": "free:vp sensor_count:ip",
    "text": "free:vp",
    "ending": "name:si",
}


class Stopped(Exception):
    """A call ended early, as it was asked to."""


def _candidates() -> Iterator[Path]:
    """The package's own, else that of the marevo program, else that of the checkout's build."""
    package = Path(__file__).resolve().parent
    yield package / NAME
    program = shutil.which(os.environ.get("MAREVO") or "marevo")
    if program:
        folder = Path(program).resolve().parent
        yield folder / NAME
        yield from sorted(folder.parent.glob(f"lib*/{NAME}"))
        yield from sorted(folder.parent.glob(f"lib/*/{NAME}"))
    yield package.parent.parent.parent / "build" / NAME


def _check(status: int, message: Any) -> None:
    if status:
        fault = {BAD_INPUT: InputError, STOPPED: Stopped}.get(status, CommandError)
        raise fault(printable(message.value))


def _checked(function: Any) -> Callable[..., None]:
    def call(*arguments: Any) -> None:
        message = ctypes.create_string_buffer(MESSAGE_BYTES)
        _check(function(*arguments, message), message)

    return call


class Library:
    """Has each C function as an attribute, without its `mv_`. A failure raises."""

    def __init__(self, path: Path, checked: dict[str, str], plain: dict[str, str]) -> None:
        self.path, self.raw = path, ctypes.CDLL(str(path))
        for table in (checked, plain):
            for group, entries in table.items():
                for name, _, codes in (entry.partition(":") for entry in entries.split()):
                    function: Any = self.raw[f"mv_{group}_{name}"]
                    codes = f"i{codes}p" if table is checked else codes
                    function.restype, *function.argtypes = (TYPES[code] for code in codes)
                    bound = _checked(function) if table is checked else function
                    setattr(self, f"{group}_{name}", bound)


@functools.cache
def lib() -> Any:
    path = next((path for path in _candidates() if path.exists()), None)
    if path is None:
        raise CommandError(
            "cannot find libmarevo: pip install the whole checkout, or put the marevo program "
            "on the PATH or in MAREVO"
        )
    try:
        return Library(path, CHECKED, PLAIN)
    except (OSError, AttributeError) as error:
        raise CommandError(f"{path} cannot be loaded, or is of another release: {error}") from error


class Handle:
    """Owns a C object, which `make` gives through its last argument."""

    def __init__(self, make: Callable[..., None], free: Callable[[Any], None], *arguments: Any):
        self._as_parameter_ = ctypes.c_void_p()
        make(*arguments, ctypes.byref(self._as_parameter_))
        # Not at exit, when a thread may still be using it.
        weakref.finalize(self, free, self._as_parameter_).atexit = False
        self._lock, self._process = threading.RLock(), os.getpid()

    @property
    def lock(self) -> Any:
        """To be held during a call that changes the object."""
        if self._process != os.getpid() and not self._lock.acquire(blocking=False):
            raise InputError("this object was in use by another thread when the process forked")
        if self._process != os.getpid():
            self._lock.release()
            self._process = os.getpid()
        return self._lock

    def __reduce__(self) -> NoReturn:
        raise TypeError("this holds state of the C library, and cannot be pickled; make it anew")


def encode(text: str | os.PathLike[str]) -> bytes:
    if not isinstance(text, str | os.PathLike) or b"\0" in os.fsencode(text):
        raise InputError(f"{text!r:.200} is not a text or a path")
    return os.fsencode(text)


def text_from(make: Callable[..., None], *arguments: Any) -> str:
    text = ctypes.c_char_p()
    make(*arguments, ctypes.byref(text))
    try:
        return printable(text.value or b"")
    finally:
        lib().text_free(text)


@functools.cache
def ending_names() -> tuple[str, ...]:
    names = (lib().ending_name(ending).decode() for ending in range(256))
    return tuple(name for name in names if name != "unknown")


class Players(Handle):
    """An evaluator of this process, whose work Ctrl-C can stop."""

    def __init__(self, threads: int) -> None:
        super().__init__(lib().evaluator_new, lib().evaluator_free, threads)
        self.process = os.getpid()
        self._stop = ctypes.c_int()
        lib().evaluator_on_stop(self, lib().raw.mv_stop_if_set, ctypes.byref(self._stop))
        self._worker = ThreadPoolExecutor(1)

    def interruptibly(self, work: Callable[[], Any]) -> None:
        """On another thread, since Python handles a signal only between its own instructions."""
        with self.lock:
            result = self._worker.submit(work)
            try:
                result.result()
            finally:
                self._stop.value = 1
                wait([result])
                self._stop.value = 0
