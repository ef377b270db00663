"""Dependencies point one way, and the build sees to it."""

import graphlib
import re
import shutil
import subprocess

import pytest
from harness import BINARY, ROOT

SOURCE = ROOT / "src"


def test_no_modules_include_each_other():
    """The parts of a game step do, since bodies act on each other."""
    needs = {}
    for path in SOURCE.rglob("*.[ch]"):
        module = str(path.relative_to(SOURCE).with_suffix(""))
        included = set(re.findall(r'#include "(.*)\.h"', path.read_text())) - {module}
        if not module.startswith("game/"):
            needs.setdefault(module, set()).update(included)
    assert "genome/rule" in needs["genome/rule_set"]
    graphlib.TopologicalSorter(needs).prepare()


def test_only_genome_asks_which_kind_a_genome_is():
    kind = r"encoding->(reflex|vocabulary|type|has_layers)\b|mv_\w+_encoding\b(?!\()|mv_policy_"
    asking = {path for path in SOURCE.rglob("*.[ch]") if re.search(kind, path.read_text())}
    assert {path.relative_to(SOURCE).parts[0] for path in asking} == {"genome"}


def test_the_command_line_is_a_small_part():
    def lines(folder):
        return sum(len(path.read_text().splitlines()) for path in folder.rglob("*.[ch]"))

    assert lines(SOURCE / "cli") <= 0.12 * lines(SOURCE)


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("layers")
    for name in ("src", "include", "cmake", "test", "examples"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "CMakeLists.txt", folder)
    line = ["cmake", "-B", "build", "-DMAREVO_LTO=OFF"]
    subprocess.run(line, cwd=folder, check=True, capture_output=True)
    return folder


@pytest.mark.parametrize(
    ("target", "file", "header"),
    [
        ("planner", "planner/astar.c", '"game/world.h"'),
        ("planner", "planner/astar.c", '"level/start.h"'),
        ("sensor", "sensor/surroundings.h", "<game/state.h>"),
        ("play", "play/player.c", "<mpi.h>"),
        ("run", "run/run.c", "<hdf5.h>"),
        ("cli_public", "cli/commands/evolve.c", '"config/config.h"'),
    ],
)
def test_the_build_refuses_an_include(copy, target, file, header):
    line = ["cmake", "--build", copy / "build", "--target", f"marevo_{target}_includes"]
    path = copy / "src" / file
    sound = path.read_text()
    path.write_text(f"#include {header}\n{sound}")
    refused = subprocess.run(line, capture_output=True, text=True, check=False)
    path.write_text(sound)
    assert refused.returncode != 0
    assert f"may not include {header[1:-1]}" in " ".join((refused.stdout + refused.stderr).split())
    subprocess.run(line, capture_output=True, check=True)


@pytest.mark.parametrize("name", ["marevo", "marevo_mpi"])
def test_the_libraries_borrow_their_process(name):
    line = ["nm", "-D", "--undefined-only", BINARY.parent / f"lib{name}.so"]
    used = set(re.findall(r" (\w+)(?:@.*)?$", subprocess.check_output(line, text=True), re.M))
    forbidden = """abort exit _exit __assert_fail setenv unsetenv putenv signal sigaction setlocale
        chdir umask stdout stderr printf puts putchar MPI_Init MPI_Init_thread MPI_Finalize
        MPI_Abort H5dont_atexit gsl_set_error_handler gsl_set_error_handler_off gsl_rng_alloc"""
    assert ("pthread_create" if name == "marevo" else "MPI_Comm_dup") in used
    assert not used & set(forbidden.split())
    assert any(symbol.startswith("MPI_") for symbol in used) == (name == "marevo_mpi")
