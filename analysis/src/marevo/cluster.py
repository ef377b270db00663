"""The library's evaluator on the ranks of an mpi4py communicator."""

import atexit
import ctypes
import functools
import threading
from collections.abc import Callable
from typing import Any

from marevo.errors import CommandError, InputError
from marevo.library import Library, lib

CHECKED = {"evaluator": "new_fortran:iip serve:p dismiss:p"}
END = "end"
_open: list["Cluster"] = []


@functools.cache
def _mpi_lib() -> Any:
    path = lib().path.with_name("libmarevo_mpi.so.0")
    try:
        return Library(path, CHECKED, {})
    except OSError as error:
        raise CommandError(f"comm= needs marevo built where MPI is installed: {error}") from error


def _close_all(*_: Any) -> None:
    while _open:
        _open[0].close()


@functools.cache
def _key() -> int:
    """Of the attribute under which a communicator keeps its cluster, and loses it when freed."""
    from mpi4py import MPI

    atexit.register(_close_all)
    # MPI.Finalize() begins by deleting the attributes of this communicator.
    MPI.COMM_SELF.Set_attr(MPI.Comm.Create_keyval(delete_fn=_close_all), True)
    return int(MPI.Comm.Create_keyval())


class Cluster:
    """Rank 0 calls the library, while the others serve it. Then they all get the result."""

    def __init__(self, comm: Any, threads: int) -> None:
        self._as_parameter_ = ctypes.c_void_p()
        _mpi_lib().evaluator_new_fortran(comm.py2f(), threads, ctypes.byref(self._as_parameter_))
        self.comm, self.rank = comm.Dup(), comm.rank
        self.lock = threading.RLock()
        self.is_served = False
        """On rank 0: the others only serve, so any call may use them."""
        _open.append(self)

    @staticmethod
    def of(comm: Any, threads: int) -> "Cluster":
        """All evaluators on a communicator share one, so a rank that serves one serves them all."""
        if not all(hasattr(comm, name) for name in ("Dup", "Get_attr", "py2f")):
            raise InputError(f"comm is {comm!r}, not an mpi4py communicator")
        cluster: Cluster | None = comm.Get_attr(_key())
        if cluster is None or cluster not in _open:
            cluster = Cluster(comm, threads)
            comm.Set_attr(_key(), cluster)
        return cluster

    def interruptibly(self, work: Callable[[], Any]) -> None:
        """On this thread, which is the one that MPI allows. A launcher's Ctrl-C ends all ranks."""
        with self.lock:
            work()

    def _share(self, message: Any) -> Any:
        with self.lock:
            (_mpi_lib().evaluator_serve if self.rank else _mpi_lib().evaluator_dismiss)(self)
            return self.comm.bcast(message)

    def _end(self) -> None:
        _open.remove(self)
        lib().evaluator_free(self)
        self.comm.Free()

    def together(self, work: Callable[[], Any]) -> Any:
        """Only rank 0 calls `work`. Every rank returns or raises what that does."""
        if self not in _open:
            raise InputError("the evaluator is closed")
        result = None
        try:
            result = None if self.rank else work()
        except Exception as error:
            result = error
        if not self.is_served:
            result = self._share(result)
        if isinstance(result, str) and result == END:
            self._end()
            raise InputError("rank 0 has closed the evaluator")
        if isinstance(result, Exception):
            raise result
        return result

    def close(self) -> None:
        """On the other ranks, it serves until rank 0 closes too."""
        while self in _open:
            if isinstance(message := self._share(END), str) and message == END:
                self._end()
