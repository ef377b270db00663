"""A seed gives the same run on any ranks and from any compiler."""

import hashlib
import shutil
import subprocess

import h5py
import pytest
from harness import ROOT, SMALL_SUITE, command, environment

TINY = [*SMALL_SUITE, "--time-limit", "8", "--mu", "2", "--lambda", "4", "--generations", "4"]
OPTIONS = {"v1": ["--generations", "30"], "v2": TINY, "v3": TINY, "table": ["--generations", "30"]}
OPTIONS["reflex"] = [
    "--length",
    "130",
    "--difficulties",
    "3,16",
    "--lambda",
    "200",
    "--generations",
    "4",
]
FEW = [*SMALL_SUITE, "--sensors=on_ground,may_jump,speed_x,pit_distance,enemy_ahead"]
OPTIONS["network"] = [*FEW, "--layers=53,3", "--lambda=32", "--generations=10"]
OPTIONS["tree"] = [*FEW, "--generations=10"]
# A change here means that stored runs no longer resume as they would have: see agent_version.
PINNED = {
    "v1": "d355b93b08bf68e7",
    "v2": "072f33dd0061859b",
    "v3": "b8279b3b3e3c81fc",
    "table": "aba8d3478eb0a730",
    "network": "5f571bf4163ec118",
    "tree": "39d2a3e59728b122",
    "reflex": "04f4bc2eb5b3c85e",
}


def hash_of_run(folder, genome, ranks=None, binary=None, threads=None, compiler="cc"):
    path = folder / f"{genome}.h5"
    line = command("evolve", "--genome", genome, "--seed", "42", *OPTIONS[genome], ranks=ranks)
    if threads:
        line += ["--threads", str(threads)]
    if genome == "tree":
        source = ROOT / "examples" / "own-genome" / "tree.c"
        build = [compiler, "-O2", "-shared", "-fPIC", f"-I{ROOT}/include", source]
        subprocess.run([*build, "-o", folder / "tree.so"], check=True)
        line += ["--plugin", folder / "tree.so"]
    if binary:
        line[0] = binary
    subprocess.run([*line, "--out", path], env=environment(), check=True, capture_output=True)
    with h5py.File(path) as run:
        content = run["fitness"][:].astype("<f8").tobytes() + run["parents"][:].tobytes()
        if genome == "network":  # a weight's last bit seldom shows in play
            content += run["champion"][:].tobytes()
    return hashlib.sha256(content).hexdigest()[:16]


@pytest.mark.parametrize("ranks", [None, 1, 2, 3, 7])
def test_v1_on_any_number_of_ranks(tmp_path, ranks):
    assert hash_of_run(tmp_path, "v1", ranks) == PINNED["v1"]


@pytest.mark.parametrize(("ranks", "threads"), [(None, 1), (None, 2), (None, 5), (2, 2), (3, 4)])
def test_any_number_of_threads(tmp_path, ranks, threads):
    assert {name: hash_of_run(tmp_path, name, ranks, threads=threads) for name in PINNED} == PINNED


@pytest.mark.parametrize("genome", ["v2", "v3", "table"])
def test_more_ranks_than_individuals(tmp_path, genome):
    assert hash_of_run(tmp_path, genome, ranks=13) == PINNED[genome]


def test_so_many_ranks_that_rank_0_only_answers(tmp_path):
    assert hash_of_run(tmp_path, "v1", ranks=34) == PINNED["v1"]


@pytest.mark.builds
@pytest.mark.parametrize(
    ("compiler", "flags"),
    [("gcc", "-O0"), ("gcc", "-O3 -march=native"), ("clang", "-O3 -march=native")],
)
def test_any_compiler(tmp_path, compiler, flags):
    if not shutil.which(compiler):
        pytest.skip(f"{compiler} is not installed")
    build = tmp_path / "build"
    choices = [f"-DCMAKE_C_COMPILER={compiler}", f"-DCMAKE_C_FLAGS_RELEASE={flags}"]
    for step in (
        ["-S", ROOT, "-B", build, "-DMAREVO_LTO=OFF", *choices],
        ["--build", build, "--target", "marevo", "--parallel", "2"],
    ):
        subprocess.run(["cmake", *step], check=True, capture_output=True)
    own = {"binary": build / "marevo", "compiler": compiler}
    assert {name: hash_of_run(tmp_path, name, **own) for name in PINNED} == PINNED
