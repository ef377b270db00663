"""Programs written or built for libmarevo 0.1.0 still work. The fixtures may never be made again.

libmarevo.abi describes that release's RelWithDebInfo build:

    abidw --headers-dir include/marevo --drop-private-types --exported-interfaces-only
          --drop-undefined-syms --no-corpus-path --no-comp-dir-path --no-architecture
          --no-elf-needed --short-locs --type-id-style hash libmarevo.so
"""

import csv
import os
import shlex
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from harness import BINARY, ROOT, environment, marevo

RELEASE = ROOT / "test" / "fixtures" / "release-0.1.0"
ABI = RELEASE / "libmarevo.abi"
LIBRARY = BINARY.parent / "libmarevo.so"
SEEDS = ["0", "1", "2", "3", "4", "2100000000"]


def run(*line, **variables):
    env = environment(**variables)
    done = subprocess.run(line, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def described_functions(abi):
    """The exported functions whose types are known."""
    declarations = ElementTree.fromstring(abi).iterfind(".//function-decl[@elf-symbol-id]")
    return {declaration.get("name") for declaration in declarations}


@pytest.fixture(scope="module")
def released_functions():
    functions = described_functions(ABI.read_text())
    assert len(functions) == 16
    return functions


@pytest.fixture(scope="module", params=[RELEASE, ROOT], ids=["old headers", "new headers"])
def program(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("compatibility") / "program"
    compiler = shlex.split(os.environ.get("CC", "cc"))
    flags = ["-std=c11", "-O1", "-Wall", "-Werror", "-I", request.param / "include"]
    run(*compiler, *flags, RELEASE / "program.c", LIBRARY, "-o", path)
    return path


def test_the_program_uses_every_function(program, released_functions):
    symbols = run("nm", "-D", "--undefined-only", program).split()
    used = {symbol.partition("@")[0] for symbol in symbols if symbol.startswith("mv_")}
    assert used == released_functions


def test_the_program_plays_as_hand_v1_does(program):
    output = run(program, *SEEDS, LD_LIBRARY_PATH=str(LIBRARY.parent))
    rows = list(csv.DictReader(output.splitlines()))
    report = marevo("evaluate", "hand-v1", "--format", "csv", "--level-seeds", ",".join(SEEDS))
    expected = csv.DictReader(report.stdout.splitlines())
    assert rows == [{column: row[column] for column in rows[0]} for row in expected]
    assert {"won", "pit", "goomba"} <= {row["ending"] for row in rows}


@pytest.mark.skipif(not shutil.which("abidiff"), reason="needs abigail-tools")
def test_no_function_has_changed_or_gone(released_functions):
    # Without debug information abidiff compares names alone, even with --fail-no-debug-info.
    described = described_functions(run("abidw", "--exported-interfaces-only", LIBRARY))
    assert described, f"{LIBRARY} has no debug information"
    options = ["--no-default-suppression", "--no-architecture", "--no-added-syms"]
    run("abidiff", *options, "--exported-interfaces-only", ABI, LIBRARY)
    assert described >= released_functions
