#!/usr/bin/env python3
"""This build's speed beside the last release's, and on two cores beside one.

Each pair of commands is timed in turn, whole, and must give the same results. Pairs on one core are
compared by processor time. The others need an idle machine with two cores or more.
"""

import argparse
import os
import resource
import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import h5py

ROOT = Path(__file__).resolve().parents[1]
LAST_RELEASE = "9e72913"
COMPARED = ("fitness", "champion_test")
ONE_THREAD, TWO_THREADS = "{new} evolve --threads=1", "{new} evolve --threads=2"
ONE_RANK, TWO_RANKS = (f"mpirun --bind-to none -n {n} {ONE_THREAD}" for n in (1, 2))


@dataclass(frozen=True)
class Pair:
    options: str = ""
    before: str = "{old}/build/marevo evolve --threads=1"
    after: str = ONE_THREAD
    busy_processes: int = 0

    @property
    def is_on_one_core(self) -> bool:
        return self.before.startswith("{old}")


def evaluating(agent: str, seeds: int) -> Pair:
    command = f"evaluate {agent} --level-seeds=1..{seeds} --format=csv --threads=1"
    return Pair(before=f"{{old}}/build/marevo {command}", after=f"{{new}} {command}")


PAIRS = {
    "reflex": evaluating("{old}/data/champion-reflex.rules", 500),
    "forward-jump": evaluating("forward-jump", 2000),
    "hybrid": evaluating("{old}/data/champion-hybrid.rules", 12),
    "astar": evaluating("astar", 4),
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
    return folder


def processor_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def play(command: str, paths: dict[str, Path], is_on_one_core: bool) -> tuple[float, list[bytes]]:
    """The seconds that it took, and its results."""
    words = [word.format(**paths) for word in command.split()] + ["--progress=none"]
    clock = processor_time if is_on_one_core else time.perf_counter
    with tempfile.TemporaryDirectory() as folder:
        if "evolve" in words:
            words += ["--seed=1", f"--out={folder}/run.h5"]
        start = clock()
        printed = subprocess.check_output(words)
        seconds = clock() - start
        if "evolve" not in words:
            return seconds, [printed]
        with h5py.File(f"{folder}/run.h5") as run:
            return seconds, [run[name][:].tobytes() for name in COMPARED]


def compare(pair: Pair, paths: dict[str, Path], rounds: int) -> str:
    seconds: dict[str, list[float]] = {pair.before: [], pair.after: []}
    results = set()
    with ExitStack() as busy:
        for _ in range(pair.busy_processes):
            process = busy.enter_context(subprocess.Popen(["sh", "-c", "while :; do :; done"]))
            busy.callback(process.kill)
        for turn in range(rounds):
            for command in list(seconds)[:: -1 if turn % 2 else 1]:
                taken, result = play(f"{command} {pair.options}", paths, pair.is_on_one_core)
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
    parser.add_argument(
        "--before", type=Path, help="a checkout of the last release, if one is built"
    )
    arguments = parser.parse_args()
    paths = {
        "old": arguments.before or build(LAST_RELEASE, ROOT / f"build-{LAST_RELEASE}"),
        "new": Path(os.environ.get("MAREVO", ROOT / "build" / "marevo")),
    }
    for name in arguments.only:
        print(f"{name:>12}: {compare(PAIRS[name], paths, arguments.rounds)}", flush=True)


if __name__ == "__main__":
    main()
