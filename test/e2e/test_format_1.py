"""Files of format version 1 open and resume. The fixtures may never be made again."""

import shutil

import pytest
from harness import ROOT, marevo
from run_files import assert_same_results, digest, manifest, python_prints, read

FIXTURES = ROOT / "test" / "fixtures" / "format-1"
SHARED = ["--seed", "1", "--length", "90", "--time-limit", "8", "--difficulties", "3"]
SHARED += ["--types", "0", "--lambda", "4"]
OPTIONS = [*SHARED, "--mu", "2"]

# Release 0.1.0 began these two, and SIGUSR1 stopped it. The digests are of its unbroken runs.
UNFINISHED = [*OPTIONS, "--genome", "v2", "--start-from", "hand-v2", "--generations", "60"]
UNFINISHED += ["--level-seeds", "3,5,8,13,21", "--seeds-per-generation", "2"]
UNFINISHED_DIGEST = "ef17e42d5e7526ab"
SWEEP = [*SHARED, "--genome", "v3", "--mu", "1,2,3", "--generations", "40"]
SWEEP_DIGESTS = {
    "mu=1_repeat=0.h5": "fce22f6788c0e9d1",
    "mu=2_repeat=0.h5": "dab67f022a087aa6",
    "mu=3_repeat=0.h5": "7436039d88bcb4a2",
}

# What that release did not record. Its generations say so, when a run goes on.
UNKNOWN_THEN = ("behaviour_diversity", "mate", "operators", "second_checksum")

each_genome = pytest.mark.parametrize("genome", ["v1", "v2", "v3", "table"])


def without_comments(text):
    return [line for line in text.splitlines() if not line.startswith("#")]


@each_genome
def test_c_and_python_read_it(genome):
    path = FIXTURES / f"{genome}.h5"
    score = read(path, "champion_test").mean()
    assert f"test         {score:.2f}" in marevo("info", path).stdout
    assert python_prints("len(marevo.load(path).generations)", path) == "26"


@each_genome
def test_it_goes_on_as_an_unbroken_run_would(tmp_path, genome):
    resumed, unbroken = tmp_path / "resumed.h5", tmp_path / "unbroken.h5"
    shutil.copy(FIXTURES / f"{genome}.h5", resumed)
    marevo("evolve", "--resume", "--generations", "30", "--out", resumed)
    marevo("evolve", "--genome", genome, *OPTIONS, "--generations", "30", "--out", unbroken)
    assert_same_results(resumed, unbroken, but=UNKNOWN_THEN)


@each_genome
def test_its_text_is_printed_back_the_same(genome):
    path = FIXTURES / ("table.table" if genome == "table" else f"{genome}.rules")
    expected = without_comments(path.read_text())
    assert without_comments(marevo("rules", path).stdout) == expected
    assert without_comments(marevo("rules", path.with_suffix(".h5")).stdout) == expected


def test_c_and_python_read_a_stopped_run():
    path = FIXTURES / "unfinished.h5"
    report = marevo("info", path).stdout
    for fact in ("48 of 60", "not finished", "the best of generation 24", "1510.66"):
        assert fact in report
    assert python_prints("len(marevo.load(path).generations)", path) == "48"


def test_a_stopped_run_ends_as_an_unbroken_one(tmp_path):
    resumed, unbroken = tmp_path / "resumed.h5", tmp_path / "unbroken.h5"
    shutil.copy(FIXTURES / "unfinished.h5", resumed)
    marevo("evolve", "--resume", "--out", resumed)
    marevo("evolve", *UNFINISHED, "--out", unbroken)
    assert list(read(resumed, "provenance/first_generation")) == [0, 48]
    assert_same_results(resumed, unbroken, but=UNKNOWN_THEN)
    assert digest(resumed) == UNFINISHED_DIGEST
    assert (read(resumed, "operators")[:48] == -1).all()
    for name in UNKNOWN_THEN:
        assert (read(resumed, name)[48:] == read(unbroken, name)[48:]).all()


def test_c_and_python_read_a_stopped_sweep():
    folder = FIXTURES / "sweep"
    report = marevo("info", folder).stdout
    assert "3 in all, 1 done, 0 running, 1 stopped, 1 waiting" in report
    assert "mu=2_repeat=0.h5, with 24 of 40 generations" in report
    columns = "*marevo.load_sweep(path)[['mu', 'status', 'generations_done']].values.flat"
    assert python_prints(columns, folder) == "1 finished 40 2 unfinished 24 3 missing 0"


def test_a_stopped_sweep_ends_as_an_unbroken_one(tmp_path):
    resumed, unbroken = tmp_path / "resumed", tmp_path / "unbroken"
    shutil.copytree(FIXTURES / "sweep", resumed)
    marevo("sweep", "--out", resumed)
    marevo("sweep", *SWEEP, "--out", unbroken)
    assert manifest(resumed) == manifest(unbroken) == manifest(FIXTURES / "sweep")
    starts = [list(read(resumed / name, "provenance/first_generation")) for name in SWEEP_DIGESTS]
    assert starts == [[0], [0, 24], [0]]
    for name, expected in SWEEP_DIGESTS.items():
        assert_same_results(resumed / name, unbroken / name, but=[*UNKNOWN_THEN, "@format_version"])
        assert digest(resumed / name) == expected
