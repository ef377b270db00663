"""A file's name may be any bytes. It is never misread, and spoils no output."""

import os
import shutil
from xml.etree import ElementTree

import pytest
from harness import ROOT, marevo

LEVEL = ROOT / "data" / "levels" / "01-run.txt"
TINY = ["--seed=1", "--generations=1", "--mu=1", "--lambda=1"]


def folder_of_levels(path, name="a.txt"):
    path.mkdir()
    shutil.copy(LEVEL, path / name)
    return path


def test_names_in_latin_1_leave_every_output_in_utf_8(tmp_path):
    levels = folder_of_levels(tmp_path / "levels", os.fsdecode(b"caf\xe9 \xc3\xa9.txt"))
    agent = tmp_path / os.fsdecode(b"r\xe8gles.rules")
    agent.write_text("otherwise right\n")
    play = [agent, "--levels", levels]
    page = tmp_path / "page.html"
    marevo("replay", *play, "--out", page)
    for text in (
        marevo("evaluate", *play, "--format=csv").stdout,
        "".join(ElementTree.fromstring(marevo("level", *play, "--format=svg").stdout).itertext()),
        page.read_text(encoding="utf-8").replace("\\u005c", "\\"),
    ):
        assert "caf\\xE9 é.txt" in text
        assert "r\\xE8gles.rules" in text


def test_a_picture_keeps_only_the_folders_that_tell_names_apart(tmp_path):
    for name in ("one", "two"):
        folder_of_levels(tmp_path / name)
    agent = ROOT / "data" / "champion-v1.rules"
    svg = ElementTree.fromstring(
        marevo("level", agent, "--levels", tmp_path, "--format=svg").stdout
    )
    texts = {text.text.split(":")[0] for text in svg.iterfind(".//{*}text")}
    assert {text for text in texts if not text.isdigit()} == {"one/a.txt", "two/a.txt", agent.name}


def test_a_line_end_in_the_name_of_a_run_or_a_sweep(tmp_path):
    run, sweep = tmp_path / "a\nb.h5", tmp_path / "c\nd"
    marevo("evolve", *TINY, "--levels", LEVEL, "--out", run)
    assert LEVEL.name in marevo("evaluate", run).stdout
    assert (
        "1 of 1 runs are done" in marevo("sweep", *TINY, "--levels", LEVEL, "--out", sweep).stdout
    )


@pytest.mark.parametrize("is_swept", [False, True])
@pytest.mark.parametrize("name", ["mine ", " mine", "a #1", "a\u00a0b", "'mine'"])
def test_a_sweep_goes_on_with_the_very_folder_that_it_was_given(tmp_path, name, is_swept):
    folder_of_levels(tmp_path / name)
    levels = ["--levels", name, *["--levels", LEVEL] * is_swept]
    marevo("sweep", *TINY, *levels, "--out=sweep", "--share=9/9", cwd=tmp_path)
    runs = 1 + is_swept
    assert f"{runs} of {runs} runs are done" in marevo("sweep", "--out=sweep", cwd=tmp_path).stdout
