"""What ships: the wheel and the notebooks."""

import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import nbformat
import pytest
from nbconvert.preprocessors import ExecutePreprocessor

ANALYSIS = Path(__file__).resolve().parents[1]


def test_the_installed_package_reads_a_run(run_path, tmp_path, monkeypatch):
    source, target = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(ANALYSIS, source, ignore=shutil.ignore_patterns(".*", "build", "notebooks"))
    offline = ["--no-build-isolation", "--no-deps", "--no-index"]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", *offline]
    subprocess.run([*pip, "--target", target, source], check=True)
    monkeypatch.delenv("MAREVO")  # so that it has no library to find
    script = "import marevo, sys; print(marevo.__file__, marevo.load(sys.argv[1]).options['mu'])"
    printed = subprocess.check_output(
        [sys.executable, "-c", script, run_path], env={**os.environ, "PYTHONPATH": str(target)}
    )
    assert printed.decode() == f"{target}/marevo/__init__.py 2\n"
    assert (target / "marevo" / "py.typed").exists()


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """Of the latest commit, as a user would have it."""
    if not (ANALYSIS.parent / ".git").exists():
        pytest.skip("needs a git checkout")
    folder = tmp_path_factory.mktemp("clone") / "marevo"
    subprocess.run(["git", "clone", "--quiet", ANALYSIS.parent, folder], check=True)
    return folder


@pytest.mark.builds
@pytest.mark.parametrize("form", ["checkout", "wheel from git"])
def test_an_installation_runs_the_example_of_the_readme(checkout, form, tmp_path, monkeypatch):
    for name in ("MAREVO", "PYTHONPATH"):
        monkeypatch.delenv(name)
    monkeypatch.setenv("CMAKE_BUILD_TYPE", "Debug")  # which compiles in a third of the time
    venv.create(tmp_path / "env", system_site_packages=True)
    python = tmp_path / "env" / "bin" / "python"
    offline = ["--quiet", "--no-build-isolation", "--no-deps", "--no-index"]
    source = checkout
    if form == "wheel from git":
        url = f"git+{checkout.as_uri()}"
        subprocess.run([python, "-m", "pip", "wheel", *offline, "-w", tmp_path, url], check=True)
        (source,) = tmp_path.glob("marevo-*-py3-none-linux_*.whl")
    subprocess.run([python, "-m", "pip", "install", *offline, source], check=True)

    (library,) = (tmp_path / "env").glob("lib/**/marevo/libmarevo.so.0")
    assert "mpi" not in subprocess.check_output(["ldd", library], text=True)
    program = python.with_name("marevo")
    assert b"mean" in subprocess.check_output([program, "evaluate", "hand-v1", "--level-seeds=1"])
    refused = subprocess.run(
        ["mpirun", "-n", "2", program, "bench"], capture_output=True, check=False
    )
    assert b"built without MPI" in refused.stderr
    example = re.search(r"```python\n(.*?)```", (checkout / "README.md").read_text(), re.S)[1]
    subprocess.run([python, "-c", example], cwd=tmp_path, check=True)
    assert (tmp_path / "curve.pdf").exists()


def test_both_ways_to_install_ask_for_the_same_libraries():
    texts = [(folder / "pyproject.toml").read_text() for folder in (ANALYSIS, ANALYSIS.parent)]
    first, second = (re.search(r"^dependencies = \[.*?\]", text, re.S | re.M)[0] for text in texts)
    assert first == second


def count_figures(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return sum("image/png" in output.get("data", {}) for output in outputs)


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("one-run", 5),
        ("sweep", 4),
        ("paper", 4),
        ("your-own-algorithm", 1),
        ("comparing-strategies", 6),
    ],
)
def test_a_notebook_runs(name, figures, tmp_path, monkeypatch):
    notebook = nbformat.read(ANALYSIS / "notebooks" / f"{name}.ipynb", as_version=4)
    nbformat.validate(notebook)
    assert count_figures(notebook) == figures, "run analysis/notebooks/execute"

    monkeypatch.setenv("MAREVO_NOTEBOOK_SIZE", "test")
    monkeypatch.delenv("MPLBACKEND")
    ExecutePreprocessor(timeout=300).preprocess(notebook, {"metadata": {"path": tmp_path}})
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert count_figures(notebook) == figures
    frames = sum("<iframe" in output.get("data", {}).get("text/html", "") for output in outputs)
    assert frames == (name in ("one-run", "your-own-algorithm"))
