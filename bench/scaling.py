#!/usr/bin/env python3
"""Parallel efficiency of the real program on a simulated cluster, under SimGrid's SMPI.

Computation is really done, and timed, on this machine; the network is a model. Needs smpicc and
smpirun (Debian: libsimgrid-dev). Run it on an idle machine.
"""

import argparse
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import h5py
import matplotlib.pyplot as plt

ROOT = Path(__file__).resolve().parents[1]
NETWORK = "100 Gbit/s and 2 us between any two ranks, 0.3 us of processor a message"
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
    genome: str
    population: int
    generations: int
    ranks: tuple[int, ...]


CASES = [
    Case("v1", 50, 20, (16, 64, 256, 1024)),
    Case("v2", 50, 8, (16, 64, 256, 1024)),
    Case("v3", 50, 3, (16, 64, 256, 1024)),
    Case("v2", 5000, 2, (16, 64, 256, 1024)),
]


def build(folder: Path) -> Path:
    compilers = ["-DCMAKE_C_COMPILER=smpicc", "-DMPI_C_COMPILER=smpicc"]
    configuring = {**os.environ, "SMPI_PRETEND_CC": "1"}
    quiet = subprocess.DEVNULL
    subprocess.run(
        ["cmake", "-S", ROOT, "-B", folder, *compilers], check=True, env=configuring, stdout=quiet
    )
    subprocess.run(["cmake", "--build", folder, "-t", "marevo", "-j2"], check=True, stdout=quiet)
    return folder / "marevo"


def seconds_per_generation(binary: Path, case: Case, ranks: int) -> float:
    """Simulated time, leaving out the first generation, which is not bred."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "platform.xml").write_text(PLATFORM)
        Path(folder, "hosts").write_text("".join(f"n{i}\n" for i in range(ranks)))
        mu = case.population // 10
        command = [
            *["smpirun", "-np", str(ranks), "-platform", "platform.xml", "-hostfile", "hosts"],
            *[f"--cfg={name}:{value}" for name, value in SETTINGS.items()],
            *["--log=root.thres:error", str(binary), "evolve", f"--genome={case.genome}"],
            *[f"--mu={mu}", f"--lambda={case.population - mu}", "--seed=1", "--progress=none"],
            *[f"--generations={case.generations}", "--threads=1", "--out=run.h5"],
        ]
        subprocess.run(command, check=True, cwd=folder, stdout=subprocess.DEVNULL)
        with h5py.File(Path(folder, "run.h5")) as run:
            return float(run["provenance/seconds"][1:].mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build-smpi")
    parser.add_argument("--plot", type=Path, default=Path("scaling.png"))
    arguments = parser.parse_args()
    binary = build(arguments.build.resolve())

    figure, axes = plt.subplots(figsize=(7, 4), layout="constrained")
    for case, colour, marker in zip(
        CASES, ["#E69F00", "#0072B2", "#009E73", "#CC79A7"], "os^D", strict=True
    ):
        label = f"{case.genome}, population {case.population:,}"
        before, *spread, after = (
            n * seconds_per_generation(binary, case, n) for n in (1, *case.ranks, 1)
        )
        # A slow moment of the machine on one rank would flatter all the rest.
        alone = min(before, after)
        shares = [alone / seconds for seconds in spread]
        cells = ", ".join(f"{n}: {s:.0%}" for n, s in zip(case.ranks, shares, strict=True))
        print(f"{label}: {alone:.3g} s a generation on 1 rank; {cells}", flush=True)
        axes.plot(case.ranks, [100 * s for s in shares], color=colour, marker=marker, label=label)
    axes.set_xscale("log", base=4)
    axes.set_xticks(CASES[0].ranks, [str(n) for n in CASES[0].ranks])
    axes.set(xlabel="ranks", ylabel="efficiency (%)", ylim=(0, 115))
    axes.set_title(f"Simulated with SimGrid's SMPI\n{NETWORK}", fontsize=10)
    axes.grid(alpha=0.3)
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.15), ncols=2)
    figure.savefig(arguments.plot, dpi=130)


if __name__ == "__main__":
    main()
