"""What users add to a run file, or keep beside it, outlasts a resume."""

import shutil
import subprocess

import h5py
import numpy as np
import pytest
from harness import ROOT, marevo
from run_files import TINY, assert_same_results, done, read, results

RUN = [*TINY, "--seed", "3", "--start-from", "hand-v1"]
STORED = {
    "format 1": ROOT / "test/fixtures/format-1/v1.h5",
    "format 2": ROOT / "test/fixtures/format-2/archive.h5",
}


@pytest.fixture(scope="module")
def short(tmp_path_factory):
    path = tmp_path_factory.mktemp("short") / "run.h5"
    marevo("evolve", *RUN, "--generations", 4, "--out", path)
    return path


@pytest.fixture(scope="module")
def longer(short):
    marevo("evolve", *RUN, "--generations", 6, "--out", short.with_name("longer.h5"))
    return short.with_name("longer.h5")


@pytest.mark.parametrize("libver", ["earliest", "latest"])
@pytest.mark.parametrize("source", ["new", *STORED])
def test_objects_that_hdf5_cannot_copy_are_kept(short, tmp_path, source, libver):
    out = shutil.copy(STORED.get(source, short), tmp_path)
    with h5py.File(out, "r+", libver=libver) as file:
        file.create_dataset("mine", (3,), dtype=h5py.string_dtype(), fillvalue="n/a")[0] = "für"
        file.create_dataset("packed", data=np.arange(500), compression="lzf")
        file.create_dataset("growing", data=np.eye(3), maxshape=(None, None))
        file.attrs["favourite"] = file["best"].ref
        file["best"].attrs["source"] = file["packed"].ref
        first = file["best"][0]
    assert "generations" in marevo("info", out).stdout
    generations = done(out) + 2
    marevo("evolve", "--resume", "--generations", generations, "--out", out)
    assert done(out) == generations
    with h5py.File(out) as file:
        assert list(file["mine"].asstr()) == ["für", "n/a", "n/a"]
        assert list(file["packed"]) == list(range(500))
        assert (file["growing"][()] == np.eye(3)).all()
        assert file[file.attrs["favourite"]][0] == first
        assert file[file["best"].attrs["source"]].name == "/packed"


@pytest.mark.parametrize("budget", [("--generations", 4, 6), ("--steps", 20000, 3000000)])
def test_a_resume_keeps_what_a_user_added(tmp_path, budget):
    out, (option, first, then) = tmp_path / "run.h5", budget
    marevo("evolve", *RUN, option, first, "--out", out)
    with h5py.File(out, "r+") as file:
        file.attrs["note"] = "für the paper"
        file["best"].attrs["ticks"] = [1.5, 2.5]
        file["provenance"].attrs["funders"] = ["one", "two"]
        file.create_dataset("mine/deep/names", data=["a", "bc"]).attrs["unit"] = "none"
        file["weight"] = [3, 4]
        file["weight"].dims[0].attach_scale(file["level"])
        file["alias"] = h5py.SoftLink("/best")
        file["elsewhere"] = h5py.ExternalLink("other.h5", "/best")
    marevo("evolve", "--resume", option, then, "--out", out)
    with h5py.File(out) as file:
        assert file.attrs[option[2:]] == then
        assert file.attrs["note"] == "für the paper"
        assert list(file["alias"].attrs["ticks"]) == [1.5, 2.5]
        assert list(file["provenance"].attrs["funders"]) == ["one", "two"]
        assert list(file["mine/deep/names"]) == [b"a", b"bc"]
        assert file["mine/deep/names"].attrs["unit"] == "none"
        assert (list(file["weight"]), file["weight"].dims[0][0].name) == ([3, 4], "/level")
        assert file.get("elsewhere", getlink=True).filename == "other.h5"


def test_a_users_dataset_is_not_taken_for_one_that_marevo_now_writes(tmp_path):
    out = shutil.copy(STORED["format 1"], tmp_path)
    with h5py.File(out, "r+") as file:
        file["mate"] = [1, 2]
    extend = ["evolve", "--resume", "--generations", done(out) + 1, "--out", out]
    assert "holds a 'mate' of your own" in marevo(*extend, status=2).stderr
    assert list(read(out, "mate")) == [1, 2]


def test_files_beside_a_run_are_left_alone(tmp_path):
    neighbours = [tmp_path / f"n.h5.{ending}" for ending in ("tmp", "lock", "bak")]
    for path in neighbours:
        path.write_text("mine")
    for generations in (2, 3):
        marevo("evolve", *RUN, "--resume", "--generations", generations, "--out", tmp_path / "n.h5")
    assert [path.read_text() for path in neighbours] == ["mine"] * 3


def test_all_text_has_a_fixed_length(short):
    types = []
    with h5py.File(short) as file:
        items = [file]
        file.visit(lambda name: items.append(file[name]))
        for item in items:
            types += [getattr(item, "dtype", np.dtype(int))]
            types += [item.attrs.get_id(name).dtype for name in item.attrs]
    texts = [*filter(None, map(h5py.check_string_dtype, types))]
    assert len(texts) > 40
    assert all(text.length for text in texts)


@pytest.mark.skipif(not shutil.which("h5repack"), reason="needs hdf5-tools")
@pytest.mark.parametrize("how", [["-L"], ["-f", "GZIP=4"]], ids=["latest", "gzip"])
def test_a_repacked_file_is_sound(short, longer, tmp_path, how):
    out = tmp_path / "run.h5"
    subprocess.run(["h5repack", *how, short, out], check=True)
    assert marevo("rules", out).stdout == marevo("rules", short).stdout
    if how == ["-L"]:
        refused = marevo("evolve", "--resume", "--generations", 6, "--out", out, status=2)
        advice = refused.stderr.split("'")[2].split()
        subprocess.run([*advice, out, out := tmp_path / "again.h5"], check=True)
    marevo("evolve", "--resume", "--generations", 6, "--out", out)
    assert_same_results(out, longer)


def test_a_long_run_takes_its_room_as_it_goes(tmp_path):
    out = tmp_path / "run.h5"
    marevo("evolve", "--generations", 1_000_000, "--max-time", 0.5, "--out", out, status=75)
    assert out.stat().st_size < 50e6


def test_a_run_that_outgrows_its_room_equals_one_that_is_resumed(tmp_path):
    wide = ["evolve", *TINY[:-2], "--lambda", 1000, "--rules", 500, "--save-population", "--seed=1"]
    wide += ["--time-limit", 1, "--length", 50, "--difficulties", 0]
    marevo(*wide, "--generations", 7, "--out", tmp_path / "grown.h5")
    assert results(tmp_path / "grown.h5")["population"].nbytes > 40e6
    for generations in (2, 7):
        marevo(*wide, "--resume", "--generations", generations, "--out", tmp_path / "resumed.h5")
    assert_same_results(tmp_path / "grown.h5", tmp_path / "resumed.h5")
