"""Files that pass between Python, spreadsheets and the program."""

import csv
import re
import shutil

import pytest
from harness import ROOT
from samples import evolve

import marevo

PLAN_ONLY = ["--share=999/999", "--seed=1"]


def printed_rules(agent):
    return [line for line in marevo.call("rules", agent).splitlines() if line[0] != "#"]


@pytest.mark.parametrize("genome", ["v1", "v2", "v3", "table", "reflex"])
def test_rules_saved_by_pandas_read_back(tmp_path, genome):
    options = ["--genome", genome, "--strategy", "plus", "--generations", 1, "--length", 50]
    run = evolve(tmp_path / "run.h5", *options, "--time-limit", 1)
    rules, path = marevo.load(run).rules(), tmp_path / "best.csv"
    excel = {"sep": ";", "encoding": "utf-8-sig", "quoting": csv.QUOTE_ALL}
    for form in ({}, {"index": False}, {"sep": "\t"}, excel):
        rules.to_csv(path, **form)
        assert printed_rules(path) == printed_rules(run), form


def test_names_are_no_formulas_in_the_manifest(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ["=1+1.rules", "@a.rules", "+a.rules", "-a.rules", "'a.rules", "'=a.rules"]
    for name in names:
        (tmp_path / name).write_text(marevo.call("rules", "hand-v1"))
    lists = [*(f"--start-from={name}" for name in names), "--weight-death=-1.5,-2"]
    marevo.call("sweep", "--out=sweep", *PLAN_ONLY, *lists)
    manifest = tmp_path / "sweep" / "manifest.csv"
    marked = manifest.read_text()
    rows = list(csv.DictReader(marked.splitlines()))
    assert {row["start_from"][0] for row in rows} == {"'"}
    assert {row["weight_death"] for row in rows} == {"-1.5", "-2"}

    as_release_0_1_wrote_it = re.sub(r",'([=@+-])", r",\1", marked)
    for text in (marked, as_release_0_1_wrote_it):
        manifest.write_text(text)
        assert set(marevo.load_sweep("sweep")["start_from"]) == set(names)
        marevo.call("sweep", "--out=sweep", *PLAN_ONLY, *lists)
        assert manifest.read_text() == marked


@pytest.mark.parametrize("strategies", ["plus", "plus,race"], ids=["full", "with gaps"])
def test_a_sweep_keeps_every_digit(tmp_path, strategies):
    lists = ["--mutation=0.0031622776601683794,0.1", f"--strategy={strategies}"]
    marevo.call("sweep", "--out", tmp_path, *PLAN_ONLY, *lists)
    assert set(marevo.load_sweep(tmp_path)["mutation"].dropna()) == {0.0031622776601683794, 0.1}


def test_a_sweep_over_long_lists_of_seeds(tmp_path):
    seeds = ",".join(map(str, range(10**8, 10**8 + 30_000, 2)))
    (tmp_path / "seeds").write_text(seeds)
    lists = ["--level-seeds", tmp_path / "seeds", "--level-seeds=1..3"]
    marevo.call("sweep", "--out", tmp_path / "sweep", *PLAN_ONLY, *lists)
    assert list(marevo.load_sweep(tmp_path / "sweep")["level_seeds"]) == [seeds, "1..3"]


def test_a_tilde_is_the_home_folder(run_path, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    shutil.copy(run_path, tmp_path / "run.h5")
    (tmp_path / "mine.rules").write_text(marevo.call("rules", "hand-v1"))
    (tmp_path / "seeds").write_text("4")
    run = marevo.load("~/run.h5")
    assert set(run.evaluate("~/mine.rules", level_seeds="~/seeds")["level_seed"]) == {4}
    run.replay().save("~/replay.html")
    assert (tmp_path / "replay.html").exists()


def test_the_manuals_way_with_xarray(run_path, monkeypatch):
    page = (ROOT / "docs" / "run-file.md").read_text()
    code, note = re.search(r"```python\n(.*?)```\n\n(.*?)\n", page, re.S).groups()
    assert "h5netcdf" in note
    monkeypatch.chdir(run_path.parent)
    exec(code.replace('"run.h5"', '"run.h5", engine="h5netcdf"'), names := {})
    assert names["run"].sizes["generation"] == 80
    names["run"].close()
