"""Opening a run file, and the rules for reading one that may still be written to."""

import os
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from numpy.typing import NDArray

from marevo.errors import InputError
from marevo.suites import PARTS

FORMAT_VERSION = 3
HDF5_SIGNATURE = b"\x89HDF\r\n\x1a\n"
SUPERBLOCK_BYTES = 96  # HDF5 needs these to see for itself that a file is cut off

# The datasets with one number for each generation.
STATISTICS = (
    *("best", "mean", "median", "worst", "sd"),
    *("validation", "diversity", "evaluations", "steps"),
)
# What a row's checksum covers, in order.
CHECKSUMMED = (
    *STATISTICS,
    *("level_seed", "fitness", "bred_from", "population", "parent_index", "parents"),
    *("best_fitness", "best_distance", "best_ending", "endings"),
)
CHAMPION_CHECKSUMMED = ("champion", "champion_validation", "champion_test")
MEMBER_RESULTS = ("member_validation", "member_measures", "member_is_on_front")
# What an agent is scored on in a file of format 1. Later files list their own.
FIRST_SUITE_OPTIONS = (
    "suite edition difficulties types length time_limit mode creatures weight_distance weight_win "
    "weight_mode weight_time weight_death weight_kills weight_stomp_kills weight_fire_kills "
    "weight_shell_kills"
)
FIRST_SEEDS = dict(zip(PARTS, (0, 2_000_000_000, 2_100_000_000), strict=True))


def attribute(owner: h5py.HLObject, name: str, default: Any = None) -> Any:
    """As a plain Python value."""
    value = np.asarray(owner.attrs.get(name, default)).tolist()
    return os.fsdecode(value) if isinstance(value, bytes) else value


@dataclass(frozen=True)
class Champion:
    """The generation whose best did best on the validation seeds. A score not taken is NaN."""

    generation: int
    validation: float
    test: float


@dataclass(frozen=True)
class RunFile:
    """An open file, and how far the run had come when it was opened."""

    h5: h5py.File
    generations: int
    generations_done: int
    finished: bool

    def rows(self, name: str) -> NDArray[Any]:
        return np.asarray(self.h5[name][: self.generations_done])

    @property
    def later_rows(self) -> list[str]:
        """The datasets for each generation that format 1 lacks."""
        checksum = self.h5.get("second_checksum")
        return list([] if checksum is None else attribute(checksum, "covers").split())

    @property
    def has_validated_members(self) -> bool:
        return attribute(self.h5, "format_version") >= 3 and "crowding" in self.later_rows

    def suite(self, path: Path) -> dict[str, Any]:
        """The options that say what an agent is scored on. The file holds any text levels."""
        names = attribute(self.h5["provenance"], "suite_options", FIRST_SUITE_OPTIONS).split()
        return {n: path.absolute() if n == "levels" else attribute(self.h5, n) for n in names}

    def level_seeds(self) -> dict[str, NDArray[Any]]:
        """Of each list of text levels."""
        counts = zip(PARTS, self.h5["levels/counts"][()], strict=True)
        return {part: FIRST_SEEDS[part] + np.arange(count) for part, count in counts}

    def level_hashes(self) -> dict[str, str]:
        """The training levels stand in for a list that is empty."""
        records, cells = self.h5["levels/records"][()], self.h5["levels/cells"]
        lists = np.split(records, self.h5["levels/counts"][:2].cumsum())
        starts, first = [*records[:, 6], len(cells)], 0
        hashes: dict[str, str] = {}
        for part, own in zip(PARTS, lists, strict=True):
            end = starts[first + len(own)]
            columns, first = slice(starts[first], end), first + len(own)
            code = zlib.crc32(cells[columns].tobytes(), zlib.crc32(own[:, :6].tobytes()))
            hashes[part] = f"{code:08x}" if len(own) else hashes["training"]
        return hashes

    def champion(self) -> Champion | None:
        if self.finished:
            generation = int(self.h5["champion_generation"][()])
            genes, score, test = (self.h5[name][()] for name in CHAMPION_CHECKSUMMED)
            members = [self.h5[name][()] for name in MEMBER_RESULTS if self.has_validated_members]
            digest = _hash(np.array([generation]), [genes, score, test, *members])
            if digest[0] != self.h5["champion_checksum"][()]:
                raise ValueError("the champion fails its checksum")
            return Champion(generation, float(score), float(test.mean()))
        if self.generations_done == 0:
            return None
        validation = self.rows("validation")
        if "champion_so_far" in self.h5["provenance"]:
            best = int(self.rows("provenance/champion_so_far")[-1])
        else:  # as format 1 has it: the earliest among equals, or with no score the latest
            best = (
                len(validation) - 1 if np.isnan(validation).all() else int(np.nanargmax(validation))
            )
        return Champion(best, float(validation[best]), np.nan)


def _check_identity(h5: h5py.File, path: Path) -> None:
    if attribute(h5, "creator") != "marevo":
        raise InputError(f"{path}: not a marevo run file, though it is HDF5")
    version = int(h5.attrs["format_version"])
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path}: format version {version} is too new for this package, "
            f"which reads up to {FORMAT_VERSION}"
        )


def _read_progress(h5: h5py.File) -> RunFile:
    # In the reverse of the order written, since the run may be going on.
    finished = bool(h5["finished"][()] == 1)
    done = int(h5["generations_done"][()])
    planned = len(h5["generation"])
    if not (planned if finished else 0) <= done <= planned:
        raise ValueError(f"it counts {done} generations done of {planned}")
    return RunFile(h5, planned, done, finished)


@contextmanager
def open_run(path: Path) -> Iterator[RunFile]:
    """Any failure to read within the block becomes an InputError that names the file."""
    if path.is_dir():
        raise InputError(f"{path}: a folder, not a run file; load_sweep() reads a sweep")
    # Through a stream of our own, HDF5 takes no lock, which Lustre and NFS may refuse, and shares
    # no stale cache with a copy of the file that the notebook has open.
    try:
        stream = path.open("rb", buffering=0)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    with stream:
        start = stream.read(SUPERBLOCK_BYTES)
        if not HDF5_SIGNATURE.startswith(start[: len(HDF5_SIGNATURE)]):
            raise InputError(f"{path}: not a marevo run file: it is not HDF5")
        if len(start) < SUPERBLOCK_BYTES:
            raise InputError(f"{path}: the run file is empty or cut off")
        try:
            with h5py.File(stream, "r") as h5:
                _check_identity(h5, path)
                yield _read_progress(h5)
        except InputError:
            raise
        except (OSError, LookupError, RuntimeError, ValueError, TypeError, OverflowError) as error:
            if "truncated file" in str(error):
                raise InputError(f"{path}: the run file is cut off, as by a broken copy") from error
            raise InputError(f"{path}: the run file is damaged: {error}") from error


def _hash(starts: NDArray[Any], arrays: list[NDArray[Any]]) -> NDArray[np.int64]:
    """As src/base/hash.h, with a row of each array for each start."""
    state = starts.astype(np.uint64)
    for values in arrays if len(state) else []:
        data = np.ascontiguousarray(values).reshape(len(state), -1).view(np.uint8)
        words = np.pad(data, [(0, 0), (0, 8 - data.shape[1] % 8)]).view(np.uint64)
        for word in words.T:
            state = (state ^ word) + np.uint64(0x9E3779B97F4A7C15)
            state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
            state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
            state ^= state >> np.uint64(31)
    return state.view(np.int64)


def checksums(
    rows: Mapping[str, NDArray[Any]], names: Iterable[str] = CHECKSUMMED
) -> NDArray[np.int64]:
    """Of all generations at once, as src/store/rows.c computes them."""
    return _hash(np.arange(len(rows["best"])), [rows[name] for name in names if name in rows])
