"""Run files of format version 1 open and resume. The fixtures may never be made again."""

import shutil
import subprocess
import sys

import pytest
from harness import ROOT, environment, marevo
from run_files import assert_same_results, read

FIXTURES = ROOT / "test" / "fixtures" / "format-1"
OPTIONS = [
    "--seed",
    "1",
    "--length",
    "90",
    "--time-limit",
    "8",
    "--difficulties",
    "3",
    "--types",
    "0",
]
OPTIONS += ["--mu", "2", "--lambda", "4"]
pytestmark = pytest.mark.parametrize("genome", ["v1", "v2", "v3", "table"])


def test_c_and_python_read_it(genome):
    path = FIXTURES / f"{genome}.h5"
    score = read(path, "champion_test").mean()
    assert f"test         {score:.2f}" in marevo("info", path).stdout
    script = "import marevo, sys; r = marevo.load(sys.argv[1]); print(len(r.generations))"
    env = environment(PYTHONPATH=str(ROOT / "analysis" / "src"))
    assert (
        subprocess.check_output([sys.executable, "-c", script, path], env=env, text=True) == "26\n"
    )


def test_it_goes_on_as_an_unbroken_run_would(tmp_path, genome):
    resumed, unbroken = tmp_path / "resumed.h5", tmp_path / "unbroken.h5"
    shutil.copy(FIXTURES / f"{genome}.h5", resumed)
    marevo("evolve", "--resume", "--generations", "30", "--out", resumed)
    marevo("evolve", "--genome", genome, *OPTIONS, "--generations", "30", "--out", unbroken)
    assert_same_results(resumed, unbroken)
