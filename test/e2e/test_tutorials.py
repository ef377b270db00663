"""Follows every page of docs/tutorials from top to bottom, as a reader would, at a small size.

A page is followed in an empty folder that has the checkout's `data`, `examples` and `jobs`.

    ```sh            is run. All such blocks share one shell, and any failure fails the test.
    ... `mine.c`:    A block that follows a file's name and a colon is added to that file.
    ```text          without such a name is output, and is passed over.

Two kinds of comment, which readers do not see, may stand anywhere on the page:

    <!-- small: --repeats 10 => --repeats 2 -->    replaces that text in all the blocks
    <!-- prints: champion -->                      the output must contain that text

A page that uses `sbatch` gets a real SLURM, and each job is waited for. A page should take seconds.
"""

import os
import re
import shlex
import subprocess
import sys

import pytest
from harness import BINARY, ROOT, environment

PAGES = sorted((ROOT / "docs" / "tutorials").glob("*.md"))
BLOCK = re.compile(r"(?:`([\w.-]+\.\w+)`:\n+)?^```(\w*)\n(.*?)^```$", re.M | re.S)


def script_of(page):
    blocks = [list(block) for block in BLOCK.findall(page)]
    for large, small in re.findall(r"<!-- small: (.+?) => (.*?) ?-->", page):
        assert any(large in block[2] for block in blocks), f"no block has {large!r}"
        for block in blocks:
            block[2] = block[2].replace(large, small)
    steps = []
    for file, language, text in blocks:
        if language == "sh":
            steps.append(text)
        elif file:
            steps.append(f"printf %s {shlex.quote(text)} >>{file}")
        else:
            assert language in ("text", ""), f"nothing runs this block: name its file\n{text}"
    return "\n".join(steps)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_a_tutorial(path, tmp_path, request):
    page = path.read_text()
    script = script_of(page)
    for name in ("data", "examples", "jobs"):
        (tmp_path / name).symlink_to(ROOT / name)
    variables = environment(
        PATH=f"{BINARY.parent}:{os.environ['PATH']}",
        MAREVO=str(BINARY),
        PKG_CONFIG_PATH=str(BINARY.parent),
        PYTHONPATH=str(ROOT / "analysis" / "src"),
        MPLBACKEND="agg",
    )
    if "sbatch" in script:
        variables["SLURM_CONF"] = request.getfixturevalue("slurm").variables["SLURM_CONF"]
        variables["SBATCH_WAIT"] = "1"
    python = f'python3() {{ {shlex.quote(sys.executable)} "$@"; }}\n'
    done = subprocess.run(
        ["bash", "-ec", python + script],
        cwd=tmp_path,
        env=variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=300,
        check=False,
    )
    assert done.returncode == 0, done.stdout
    promised = re.findall(r"<!-- prints: (.+?) -->", page)
    assert promised, "say what the page prints"
    for text in promised:
        assert text in done.stdout
