"""The first things that a new user runs."""

import os
import re
import subprocess
import sys

from harness import BINARY, ROOT, environment


def run(line, folder):
    path = f"{BINARY.parent}:{os.environ['PATH']}"
    env = environment(PATH=path, MAREVO=str(BINARY), PYTHONPATH=str(ROOT / "analysis" / "src"))
    env["QUICKSTART_STEPS"] = "1e6"
    done = subprocess.run(line, cwd=folder, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def test_quickstart_runs_anywhere_and_overwrites_nothing(tmp_path):
    (tmp_path / "quickstart.h5").write_text("mine")
    printed = run([ROOT / "jobs" / "quickstart", "--generations", "3"], tmp_path)
    assert not re.search(r"\| action|\d left", printed), "a table of genes, or a progress line"
    assert re.search(r"^test .*\nhand-v1 +14351.97", printed, re.M)
    assert "run file     quickstart-2.h5" in printed
    made = {path.name for path in (tmp_path / "quickstart-2-report").iterdir()}
    assert made == {
        "learning-curve.png",
        "replay.html",
        "reflex.h5",
        "reflex.rules",
        "reflex.html",
    }
    ending = printed.partition("2. Reflex rules")[2]
    assert re.search(r"^  (if|otherwise) ", ending, re.M)
    assert re.search(r"\d  those reflex rules\n +28333 .*planner\n +15802 .*blindly\n", ending)
    assert (tmp_path / "quickstart.h5").read_text() == "mine"


def test_the_commands_of_the_readme(tmp_path):
    readme = (ROOT / "README.md").read_text()
    shell = "".join(re.findall(r"```sh\n(.*?)```", readme, re.S)).splitlines()
    # The others have tests of their own.
    lines = [line for line in shell if line.startswith(("marevo ", "mpirun "))]
    assert len(lines) >= 5
    (tmp_path / "data").symlink_to(ROOT / "data")
    run(["sh", "-ec", "\n".join(lines)], tmp_path)
    run([sys.executable, "-c", re.search(r"```python\n(.*?)```", readme, re.S)[1]], tmp_path)
    assert (tmp_path / "curve.pdf").exists()
