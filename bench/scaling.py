#!/usr/bin/env python3
"""Parallel efficiency of the real program on a simulated cluster, under SimGrid's SMPI.

Computation is really done, and timed, on this machine; the network is a model. Needs smpicc and
smpirun (Debian: libsimgrid-dev). Run it on an idle machine. Options that it does not know go to
marevo.
"""

import argparse
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# 100 Gbit/s and 2 us between any two ranks.
PLATFORM = """<?xml version='1.0'?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <cluster id="c" prefix="n" suffix="" radical="0-1023" speed="1Gf" bw="12.5GBps" lat="1us"/>
</platform>
"""
SETTINGS = {
    "smpi/host-speed": "1Gf",  # a simulated core is as fast as this one
    "smpi/cpu-threshold": "0",
    "smpi/privatization": "no",  # the library has no globals
    "smpi/coll-selector": "ompi",
    "smpi/os": "0:3e-7:0",
    "smpi/or": "0:3e-7:0",
    "smpi/iprobe": "1e-7",
    "smpi/grow-injected-times": "no",
    "smpi/async-small-thresh": "12288",  # sent at once, as by Open MPI over InfiniBand
    "network/model": "CM02",  # no corrections for TCP
    "network/crosstraffic": "no",
    "contexts/stack-size": "1024",
}


@dataclass(frozen=True)
class Case:
    label: str
    options: str
    ranks: tuple[int, ...]


CASES = {
    "v1": Case("v1, the paper's run", "", (4, 16)),
    "v3": Case("v3", "--genome=v3 --generations=5", (64,)),
    "v2-500": Case(
        "v2, 500 individuals on 16 seeds",
        "--genome=v2 --mu=50 --lambda=450 --seeds-per-generation=16 --generations=2",
        (256,),
    ),
    "v2-5000": Case(
        "v2, 5,000 individuals on 8 seeds",
        "--genome=v2 --mu=500 --lambda=4500 --seeds-per-generation=8 --generations=2",
        (1024,),
    ),
    "lineages": Case("reflex, 16 lineages", "--genome=reflex --mu=16 --generations=5", (256,)),
    "wide": Case(
        "reflex, one wide lineage", "--config=data/wide-reflex.conf --generations=7", (256,)
    ),
    "es": Case(
        "a network by es, 100,000 episodes a generation",
        "--genome=network --vocabulary-file=data/champion-network.vocabulary"
        " --start-from=data/champion-network.genome --lambda=100000 --generations=2",
        (1024,),
    ),
}


@dataclass(frozen=True)
class Timing:
    seconds: float
    steps_simulated: float


def build(folder: Path) -> Path:
    compilers = ["-DCMAKE_C_COMPILER=smpicc", "-DMPI_C_COMPILER=smpicc"]
    configuring = {**os.environ, "SMPI_PRETEND_CC": "1"}
    quiet = subprocess.DEVNULL
    subprocess.run(
        ["cmake", "-S", ROOT, "-B", folder, *compilers], check=True, env=configuring, stdout=quiet
    )
    subprocess.run(["cmake", "--build", folder, "-t", "marevo", "-j2"], check=True, stdout=quiet)
    return folder / "marevo"


def launch(binary: Path, words: list[str], ranks: int, folder: str) -> str:
    """Runs a command in the folder, and returns what it prints."""
    # smpirun splits its arguments at spaces, which the checkout's path may have.
    Path(folder, "data").symlink_to(ROOT / "data")
    Path(folder, "platform.xml").write_text(PLATFORM)
    Path(folder, "hosts").write_text("".join(f"n{i}\n" for i in range(ranks)))
    command = [
        *["smpirun", "-np", str(ranks), "-platform", "platform.xml", "-hostfile", "hosts"],
        *[f"--cfg={name}:{value}" for name, value in SETTINGS.items()],
        *["--log=root.thres:error", str(binary), *words, "--progress=none", "--threads=1"],
    ]
    return subprocess.check_output(command, cwd=folder, text=True)


def simulate(binary: Path, options: list[str], ranks: int) -> list[Timing]:
    """A whole run, from making its file to testing its champion: on all ranks, and on one."""
    with tempfile.TemporaryDirectory() as folder:
        report = launch(binary, ["bench", *options], ranks, folder)
    return [Timing(*map(float, row.split()[1:3])) for row in report.splitlines()[2:4]]


def report(binary: Path, case: Case, ranks: int, options: list[str]) -> None:
    spread, alone = simulate(binary, [*case.options.split(), *options], ranks)
    share = alone.seconds / spread.seconds / ranks
    print(
        f"{case.label}: {alone.seconds} s on 1 rank and {spread.seconds} s on {ranks}, {share:.0%};"
        f" {spread.steps_simulated / alone.steps_simulated:.2f} times the steps simulated",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--build", type=Path, default=ROOT / "build-smpi")
    parser.add_argument("--only", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--ranks", nargs="+", type=int)
    arguments, options = parser.parse_known_args()
    binary = build(arguments.build.resolve())

    for name in arguments.only:
        for ranks in arguments.ranks or CASES[name].ranks:
            report(binary, CASES[name], ranks, options)


if __name__ == "__main__":
    main()
