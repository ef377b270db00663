"""What ships: the wheel and the notebooks."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbconvert.preprocessors import ExecutePreprocessor

ANALYSIS = Path(__file__).resolve().parents[1]


def test_the_installed_package_reads_a_run(run_path, tmp_path):
    source, target = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(ANALYSIS, source, ignore=shutil.ignore_patterns(".*", "build", "notebooks"))
    offline = ["--no-build-isolation", "--no-deps", "--no-index"]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", *offline]
    subprocess.run([*pip, "--target", target, source], check=True)
    script = "import marevo, sys; print(marevo.__file__, marevo.load(sys.argv[1]).options['mu'])"
    printed = subprocess.check_output(
        [sys.executable, "-c", script, run_path], env={**os.environ, "PYTHONPATH": str(target)}
    )
    assert printed.decode() == f"{target}/marevo/__init__.py 2\n"
    assert (target / "marevo" / "py.typed").exists()


@pytest.mark.parametrize(("name", "figures"), [("one-run", 5), ("sweep", 4), ("paper", 4)])
def test_a_notebook_runs(name, figures, tmp_path, monkeypatch):
    notebook = nbformat.read(ANALYSIS / "notebooks" / f"{name}.ipynb", as_version=4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") for cell in notebook.cells), "commit it without outputs"

    monkeypatch.setenv("MAREVO_NOTEBOOK_SIZE", "test")
    monkeypatch.delenv("MPLBACKEND")
    ExecutePreprocessor(timeout=300).preprocess(notebook, {"metadata": {"path": tmp_path}})
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == figures
    frames = sum("<iframe" in output.get("data", {}).get("text/html", "") for output in outputs)
    assert frames == (name == "one-run")
