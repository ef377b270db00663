"""Real runs, made once with the real binary."""

import os
import sys
from pathlib import Path

import pytest

ANALYSIS = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(ANALYSIS / "src"), str(ANALYSIS.parent / "test" / "e2e")]
os.environ["MPLBACKEND"] = "agg"

import harness  # noqa: E402
from samples import SMALL_RUN, evolve  # noqa: E402


@pytest.fixture(autouse=True)
def surroundings(monkeypatch):
    from matplotlib import pyplot

    extra = {"MAREVO": str(harness.BINARY), "PYTHONPATH": str(ANALYSIS / "src")}
    for name, value in {**harness.MPI_ENVIRONMENT, **extra}.items():
        monkeypatch.setenv(name, value)
    yield
    pyplot.close("all")


@pytest.fixture(scope="session")
def run_path(tmp_path_factory):
    return evolve(
        tmp_path_factory.mktemp("run") / "run.h5",
        *["--generations", 80, "--seeds-per-generation", 2, "--save-population"],
        *["--types", "1,0", "--weight-win", 500, "--mode", 1],
    )


@pytest.fixture(scope="session")
def baseline_path(run_path):
    """With a run among the agents, `evaluate` plays that run's suite."""
    path = run_path.with_name("baselines.csv")
    arguments = ["hand-v1", "run.h5", "--level-seeds", "run.h5", "--format", "csv"]
    path.write_text(harness.marevo("evaluate", *arguments, cwd=run_path.parent).stdout)
    return path


@pytest.fixture(scope="session")
def sweep_path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sweep") / "grid"
    grid = ["--mu", "1,2", "--lambda", "4,10,12", "--repeats", 3, "--generations", 50]
    harness.marevo("sweep", "--out", folder, *harness.SMALL_SUITE, "--seed", 1, *grid)
    return folder


@pytest.fixture(scope="session")
def mixed_sweep_path(tmp_path_factory):
    """Options of every type, one that a table has no use for, and one named like a result."""
    folder = tmp_path_factory.mktemp("sweep") / "mixed"
    grid = ["--genome", "v1,table", "--rules", "5,10", "--evaluations", "16,32"]
    lists = ["--difficulties", "1", "--difficulties", "1,5"]
    shared = ["--length", 50, "--types", 0, "--level-seeds", 1, *SMALL_RUN]
    harness.marevo("sweep", "--out", folder, *grid, *lists, *shared)
    return folder
