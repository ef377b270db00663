"""Watching runs from outside, and comparing their files."""

import contextlib
import csv
import hashlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import h5py
import numpy as np
import pytest
from harness import ROOT, SMALL_SUITE, command, environment

TINY = [*SMALL_SUITE, "--mu", "2", "--lambda", "8"]
# Far more than any test waits for.
ENDLESS = 20000


def unavailable(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(f"{reason}; CI may not skip this")
    pytest.skip(reason)


def results(path):
    """All that may not depend on ranks, clocks or resumes."""
    with h5py.File(path) as file:
        datasets = {
            name: item[()] for name, item in file.items() if name not in ("provenance", "levels")
        }
        datasets |= {item.name: item[()] for item in file.get("levels", {}).values()}
    return datasets | {f"@{name}": value for name, value in attributes(path).items()}


def attributes(path):
    with h5py.File(path) as file:
        return {name: v.decode() if isinstance(v, bytes) else v for name, v in file.attrs.items()}


def assert_same_results(path, reference, but=()):
    mine, theirs = results(path), results(reference)
    np.testing.assert_equal(mine | dict.fromkeys(but), theirs | dict.fromkeys(but))


def assert_same_rows(path, reference):
    """For runs that were cut short: the rows that both have. Returns how many those are."""
    count = min(done(path), done(reference))
    with h5py.File(path) as file, h5py.File(reference) as other:
        for name in ("best", "fitness", "parents", "level_seed", "validation", "checksum"):
            np.testing.assert_equal(file[name][:count], other[name][:count])
    return count


def read(path, name):
    with h5py.File(path) as file:
        return file[name][()]


def done(path):
    return int(read(path, "generations_done")) if Path(path).exists() else 0


def digest(path):
    names = ["level_seed", "fitness", "parents", "validation", "checksum"]
    names += ["champion", "champion_test", "champion_checksum"]
    return hashlib.sha256(b"".join(read(path, name).tobytes() for name in names)).hexdigest()[:16]


def python_prints(expression, path):
    script = f"import marevo, sys; path = sys.argv[1]; print({expression})"
    env = environment(PYTHONPATH=str(ROOT / "analysis" / "src"))
    return subprocess.check_output([sys.executable, "-c", script, path], env=env, text=True).strip()


def manifest(folder):
    with open(folder / "manifest.csv", newline="") as file:
        return list(csv.DictReader(file))


def wait_until(condition, seconds=60, pause=0.01):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)
    return value


def children(pid):
    threads = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for thread in threads for child in thread.read_text().split()]


def rank_pids(launcher):
    """The ranks that mpirun has started so far, by their number."""
    found = {}
    with contextlib.suppress(OSError):
        for pid in children(launcher.pid):
            for entry in Path(f"/proc/{pid}/environ").read_bytes().split(b"\0"):
                if entry.startswith(b"OMPI_COMM_WORLD_RANK="):
                    found[int(entry.partition(b"=")[2])] = pid
    return found


@contextlib.contextmanager
def running(*arguments, ranks=None, **variables):
    """A command in the background, which is ended on the way out."""
    with subprocess.Popen(
        command(*arguments, ranks=ranks),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=environment(OMPI_MCA_odls_base_sigkill_timeout="0") | variables,
    ) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                for pid in rank_pids(process).values():
                    with contextlib.suppress(ProcessLookupError):
                        os.kill(pid, signal.SIGKILL)
                process.kill()


def ended(process, status):
    """Waits for the end, checks the exit status, and returns the standard error."""
    _, errors = process.communicate(timeout=120)
    assert process.returncode == status, errors
    return errors
