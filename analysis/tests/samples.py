"""Making run files, and the states that they can be found in."""

import shutil

import h5py
import numpy as np
from harness import SMALL_SUITE, marevo

SMALL_RUN = ["--mu", 2, "--lambda", 6, "--seed", 1]


def evolve(path, *options):
    arguments = [*SMALL_SUITE, *SMALL_RUN]
    defaults = dict(zip(arguments[::2], arguments[1::2], strict=True))
    kept = [word for pair in defaults.items() if pair[0] not in options for word in pair]
    marevo("evolve", "--out", path, *kept, *options)
    return path


def wind_back(source, target, generations_done):
    """A copy as a writer leaves it that is killed after its rows but before its counter."""
    if source != target:
        shutil.copy(source, target)
    with h5py.File(target, "r+") as file:
        file["generations_done"][()] = generations_done
        file["finished"][()] = 0
        file["champion"][...] = -1
        file["champion_generation"][()] = -1
        file["champion_validation"][()] = np.nan
    return target


def spoil_sweep(source, target):
    """Of the first two cells' six runs, leaves only the second cell's last two finished."""
    shutil.copytree(source, target)
    rows = (target / "manifest.csv").read_text().splitlines()[1:]
    fields = sorted((row.split(",") for row in rows), key=lambda f: (int(f[3]), int(f[4]), f[1]))
    missing, unfinished, failed, cut = (target / row[0] for row in fields[:4])
    missing.unlink()
    wind_back(unfinished, unfinished, 30)
    failed.unlink()
    failed.with_name(failed.name + ".failed").write_text("No space left on device\n")
    cut.write_bytes(cut.read_bytes()[:5000])
    return target
