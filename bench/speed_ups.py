#!/usr/bin/env python3
"""This build's speed beside release 0.1.0's, and on two cores beside one.

Each pair of commands is timed in turn, whole, and must leave the same fitness in its run files.
Run it on an idle machine with two cores or more.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import h5py

ROOT = Path(__file__).resolve().parents[1]
RELEASE_0_1_0 = "03ae7b4"
COMPARED = ("fitness", "champion_test")
ONE_THREAD, TWO_THREADS = "{new} evolve --threads=1", "{new} evolve --threads=2"
ONE_RANK, TWO_RANKS = (f"mpirun --bind-to none -n {n} {ONE_THREAD}" for n in (1, 2))


@dataclass(frozen=True)
class Pair:
    options: str = ""
    before: str = "{old} evolve"
    after: str = ONE_THREAD
    busy_processes: int = 0


PAIRS = {
    "v1": Pair(),
    "no-shortcuts": Pair("--shortcuts=none"),
    "v2": Pair("--genome=v2 --generations=100"),
    "v3": Pair("--genome=v3 --generations=20"),
    "threads": Pair(before=ONE_THREAD, after=TWO_THREADS),
    "ranks": Pair(before=ONE_RANK, after=TWO_RANKS),
    "crowded": Pair("--generations=300", ONE_RANK, TWO_RANKS, busy_processes=2),
}


def build(commit: str, folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    source = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "x"], input=source, cwd=folder, check=True)
    for arguments in (["-B", "build"], ["--build", "build", "-t", "marevo", "-j2"]):
        subprocess.run(["cmake", *arguments], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return folder / "build" / "marevo"


def play(command: str, binaries: dict[str, Path]) -> tuple[float, list[bytes]]:
    """The seconds that it took, and its results."""
    words = [word.format(**binaries) for word in command.split()]
    with tempfile.TemporaryDirectory() as folder:
        words += ["--seed=1", "--progress=none", f"--out={folder}/run.h5"]
        start = time.perf_counter()
        subprocess.run(words, check=True, stdout=subprocess.DEVNULL)
        seconds = time.perf_counter() - start
        with h5py.File(f"{folder}/run.h5") as run:
            return seconds, [run[name][:].tobytes() for name in COMPARED]


def compare(pair: Pair, binaries: dict[str, Path], rounds: int) -> str:
    seconds: dict[str, list[float]] = {pair.before: [], pair.after: []}
    results = set()
    with ExitStack() as busy:
        for _ in range(pair.busy_processes):
            process = busy.enter_context(subprocess.Popen(["sh", "-c", "while :; do :; done"]))
            busy.callback(process.kill)
        for turn in range(rounds):
            for command in list(seconds)[:: -1 if turn % 2 else 1]:
                taken, result = play(f"{command} {pair.options}", binaries)
                seconds[command].append(taken)
                results.add(tuple(result))
    if len(results) > 1:
        raise SystemExit(f"the results differ: {pair}")
    before, after = seconds.values()
    ratios = [b / a for b, a in zip(before, after, strict=True)]
    return (
        f"{statistics.median(before):.2f} s to {statistics.median(after):.2f} s, "
        f"{statistics.median(ratios):.2f} times ({min(ratios):.2f} to {max(ratios):.2f})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PAIRS, default=list(PAIRS))
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    binaries = {
        "old": build(RELEASE_0_1_0, ROOT / "build-0.1.0"),
        "new": Path(os.environ.get("MAREVO", ROOT / "build" / "marevo")),
    }
    for name in arguments.only:
        print(f"{name:>12}: {compare(PAIRS[name], binaries, arguments.rounds)}", flush=True)


if __name__ == "__main__":
    main()
