"""Files of format version 2 open and resume. The fixtures may never be made again.

Each file's `provenance/command` says how it was made. The digests are of what the release that
made them went on to.
"""

import shutil

import h5py
import numpy as np
import pytest
from harness import ROOT, marevo
from run_files import digest, done, manifest, python_prints, read

FIXTURES = ROOT / "test" / "fixtures" / "format-2"
GENERATIONS_DONE = {
    "race": 4,
    "front": 4,
    "archive": 4,
    "levels": 4,
    "unfinished-race": 4,
    "unfinished": 15,
}
SWEEP_DIGESTS = ["a212094a87e3f2a8", "3eaefcc0cc6e13da", "a424ee1731ca980d"]


def rows(path, count):
    """Every dataset that has a row for each generation."""
    with h5py.File(path) as file:
        items = [*file.values(), *file["provenance"].values()]
        return {
            item.name: item[:count]
            for item in items
            if getattr(item, "ndim", 0) and item.dims[0].keys() == ["generation"]
        }


def resumed(name, folder, *options):
    path = shutil.copy(FIXTURES / f"{name}.h5", folder)
    marevo("evolve", "--resume", *options, "--out", path)
    stored = rows(FIXTURES / f"{name}.h5", GENERATIONS_DONE[name])
    assert len(stored) > 20
    now = rows(path, GENERATIONS_DONE[name])
    if "race" in name:  # it has arrays of state now
        del stored["/second_checksum"]
    np.testing.assert_equal({name: now[name] for name in stored}, stored)
    assert list(read(path, "provenance/first_generation")) == [0, GENERATIONS_DONE[name]]
    assert read(path, "finished")
    return path


@pytest.mark.parametrize("name", GENERATIONS_DONE)
def test_c_reads_it(name):
    path = FIXTURES / f"{name}.h5"
    report = marevo("info", path).stdout
    assert f"generations  {GENERATIONS_DONE[name]}" in report
    if read(path, "finished"):
        assert f"test         {read(path, 'champion_test').mean():.2f}" in report
    assert marevo("rules", path).stdout


def test_python_reads_them_all():
    counts = f"*(len(marevo.load(f'{{path}}/{{n}}.h5').generations) for n in {[*GENERATIONS_DONE]})"
    assert python_prints(counts, FIXTURES).split() == [*map(str, GENERATIONS_DONE.values())]


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("archive", ["--generations", 7], "713c2740618ffe4e"),
        ("levels", ["--generations", 7], "35a54f5347653149"),
        ("unfinished", [], "5e24b69d2b24e2d9"),
    ],
)
def test_it_goes_on_as_its_release_did(tmp_path, name, options, expected):
    assert digest(resumed(name, tmp_path, *options)) == expected


def test_a_front_breeds_as_its_release_did(tmp_path):
    """Its champion may differ, since the members are now validated."""
    checksums = read(resumed("front", tmp_path, "--generations", 7), "checksum")
    assert checksums[-1] == 5253111018465537826


@pytest.mark.parametrize("name", ["race", "unfinished-race"])
def test_a_race_goes_on_from_its_last_row(tmp_path, name):
    path = resumed(name, tmp_path, "--generations", 12)
    assert done(path) == 12
    assert list(read(path, "provenance/search_version")) == [1, 2]
    assert "the search changed here" in marevo("info", path).stdout


def test_a_stopped_sweep_ends_as_its_release_did(tmp_path):
    folder = shutil.copytree(FIXTURES / "sweep", tmp_path / "sweep")
    assert "3 in all, 1 done, 0 running, 1 stopped, 1 waiting" in marevo("info", folder).stdout
    marevo("sweep", "--out", folder)
    assert manifest(folder) == manifest(FIXTURES / "sweep")
    assert [digest(folder / row["file"]) for row in manifest(folder)] == SWEEP_DIGESTS
