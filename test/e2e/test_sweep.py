"""Sweeps: what they run, on any ranks, and what they do when run again."""

import contextlib
import os
import shlex
import shutil
import signal
from pathlib import Path

import h5py
import numpy as np
import pytest
import scipy.stats
from harness import AGENTS, SMALL_SUITE, marevo
from run_files import (
    ENDLESS,
    TINY,
    assert_same_results,
    assert_same_rows,
    done,
    ended,
    manifest,
    rank_pids,
    read,
    running,
    wait_until,
)

BASE = [*SMALL_SUITE, "--lambda", "6", "--generations", "6"]
GRID = [*BASE, "--mu", "1,2", "--mutation", "0.05,0.2", "--repeats", "2"]


def cells(folder, *columns):
    return [tuple(row[column] for column in columns) for row in manifest(folder)]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def assert_same_runs(folder, reference):
    """The folders may name and order their runs differently."""

    def by_cell(where):
        return {tuple(row.values())[1:]: where / row["file"] for row in manifest(where)}

    runs, expected = by_cell(folder), by_cell(reference)
    assert runs.keys() == expected.keys()
    for cell, path in runs.items():
        assert_same_results(path, expected[cell])


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    folder = tmp_path_factory.mktemp("swept") / "new" / "sweep"
    assert "8 of 8 runs are done" in marevo("sweep", *GRID, "--seed", 1, "--out", folder).stdout
    return folder


@pytest.fixture
def copy(swept, tmp_path):
    return Path(shutil.copytree(swept, tmp_path / "copy"))


def test_the_folder_holds_the_grid(swept):
    rows = manifest(swept)
    assert list(rows[0]) == ["file", "repeat", "seed", "mu", "mutation"]
    expected = [(mu, rate, r) for mu in "12" for rate in ("0.05", "0.2") for r in "01"]
    assert cells(swept, "mu", "mutation", "repeat") == expected
    files = [f"mu={mu}_mutation={rate}_repeat={r}.h5" for mu, rate, r in expected]
    assert sorted(os.listdir(swept)) == ["manifest.csv", *files, "sweep.conf"]
    for row in rows:
        with h5py.File(swept / row["file"]) as file:
            assert all(str(file.attrs[name]) == row[name] for name in ("seed", "mu", "mutation"))
            assert file.attrs["action_mutation"] == file.attrs["mutation"]


def test_a_repeat_has_the_same_levels_in_every_cell(swept):
    levels = {
        (row["repeat"], read(swept / row["file"], "level_seed").tobytes())
        for row in manifest(swept)
    }
    assert len(levels) == len({seeds for _, seeds in levels}) == 2


def test_a_run_equals_the_command_that_info_prints(swept, tmp_path):
    path = swept / manifest(swept)[-1]["file"]
    words = shlex.split(marevo("info", path).stdout.splitlines()[-1])
    marevo(*words[1:-1], tmp_path / "run.h5")
    assert_same_results(tmp_path / "run.h5", path)


@pytest.mark.parametrize("ranks", [2, 3, 11])
def test_the_ranks_change_nothing_and_all_get_work(swept, tmp_path, ranks):
    marevo("sweep", *GRID, "--seed", 1, "--out", tmp_path, ranks=ranks)
    assert_same_runs(tmp_path, swept)
    teams = [read(tmp_path / row["file"], "provenance/ranks")[0] for row in manifest(tmp_path)]
    assert sum(teams) >= max(ranks, 8)


def test_free_ranks_join_the_last_run_and_a_signal_stops_all(tmp_path):
    """A signal to a rank stops a run only if that rank plays in it."""
    folder, alone = tmp_path / "sweep", tmp_path / "alone.h5"
    arguments = ["sweep", *TINY, "--generations", f"{ENDLESS},1,2", "--out", folder]
    long = folder / f"generations={ENDLESS}_repeat=0.h5"
    with running(*arguments, ranks=3) as process:
        wait_until(lambda: done(long) > 0 and len(list(folder.glob("*.lock"))) == 1)
        assert "3 in all, 2 done, 1 running" in marevo("info", folder).stdout
        os.kill(rank_pids(process)[2], signal.SIGUSR1)
        assert ended(process, 75).count("stopped with 2 of 3 runs done") == 1
    assert f"stopped      {long.name}, with {done(long)} of" in marevo("info", folder).stdout
    seed = manifest(folder)[0]["seed"]
    marevo("evolve", *TINY, "--seed", seed, "--generations", done(long), "--out", alone)
    assert_same_rows(long, alone)


def test_the_time_allowed_stops_every_team(tmp_path):
    endless = [*TINY, "--generations", ENDLESS, "--repeats", 4, "--max-time", 2]
    stopped = marevo("sweep", *endless, "--out", tmp_path, ranks=3, status=75)
    assert stopped.stderr.count("stopped with 0 of 4 runs done") == 1
    assert "0 running, 3 stopped, 1 waiting" in marevo("info", tmp_path).stdout


def test_run_again_it_does_only_what_is_missing(swept, copy):
    before = contents(copy)
    assert "8 of them from before" in marevo("sweep", *GRID, "--out", copy).stdout
    assert contents(copy) == before
    (copy / manifest(copy)[3]["file"]).unlink()
    assert "7 of them from before" in marevo("sweep", "--out", copy, ranks=2).stdout
    assert_same_runs(copy, swept)


@pytest.mark.parametrize(
    ("added", "whole", "kept"),
    [
        (["--repeats", 3], ["--mu", "1,2", "--repeats", 3], True),
        (["--mu", "3,2"], ["--mu", "1,2,3"], True),
        (["--mu", "3"], ["--mu", "1,2,3"], True),
        (["--crossover", "0.5,0.10"], ["--mu", "1,2", "--crossover", "0.1,0.5"], True),
        (["--generations", "6,7"], ["--mu", "1,2", "--generations", "6,7"], True),
        (["--generations", "9"], ["--mu", "1,2", "--generations", "9"], False),
    ],
)
def test_a_sweep_that_grew_equals_one_asked_for_whole(swept, copy, tmp_path, added, whole, kept):
    marevo("sweep", *added, "--out", copy)
    # The command line wins over the file, list for list.
    rest = ["--config", swept / "sweep.conf", "--mutation", "0.05,0.2", "--repeats", 2]
    marevo("sweep", *rest, *whole, "--out", tmp_path / "whole")
    assert_same_runs(copy, tmp_path / "whole")
    for row in manifest(swept):
        assert ((copy / row["file"]).read_bytes() == (swept / row["file"]).read_bytes()) == kept


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--seed", 2], "was made with --seed 1"),
        (["--lambda", 7], "was made with --lambda 6"),
        (["--crossover", 0.5], "was made with --crossover 0.1"),
        (["--start-from", "hand-v1"], "was made with --start-from left out"),
        (["--generations", 5], "not cut them to 5"),
        (["--evaluations", 500], "was made with --generations"),
    ],
)
def test_a_shared_option_may_not_change(copy, options, message):
    before = contents(copy)
    assert message in marevo("sweep", *options, "--out", copy, status=2).stderr
    assert contents(copy) == before


def test_tasks_that_start_together_agree_on_a_seed_and_share_the_runs(tmp_path):
    folder, again = tmp_path / "shared", tmp_path / "again"
    with contextlib.ExitStack() as stack:
        tasks = [
            stack.enter_context(running("sweep", *GRID, "--share", f"{k}/3", "--out", folder))
            for k in (1, 2, 3)
        ]
        reports = [task.communicate(timeout=120)[0].splitlines()[0] for task in tasks]
    assert reports == [f"{n} of {n} runs are done." for n in (3, 3, 2)]
    marevo("sweep", *GRID, "--config", folder / "sweep.conf", "--out", again)
    assert_same_runs(folder, again)


def test_a_run_that_another_process_writes_is_passed_over(tmp_path):
    with running("sweep", *TINY, "--generations", ENDLESS, "--out", tmp_path):
        wait_until((tmp_path / "repeat=0.h5").exists)
        assert "another process is writing 1" in marevo("sweep", "--out", tmp_path).stdout
    assert not list(tmp_path.glob("*.failed"))


def test_a_failed_run_is_reported_once_and_holds_up_no_other(swept, copy):
    bad, missing = (copy / row["file"] for row in manifest(copy)[:2])
    bad.write_text("not a run")
    missing.unlink()
    errors = marevo("sweep", "--out", copy, ranks=3, status=1).stderr
    assert errors.count("it is not HDF5") == errors.count("1 of 8 runs failed") == 1
    assert "it is not HDF5" in Path(f"{bad}.failed").read_text()
    report = marevo("info", copy).stdout
    assert f"failed       {bad.name}" in report
    assert "7 done, 0 running, 0 stopped, 0 waiting, 1 failed" in report
    bad.unlink()
    marevo("sweep", "--out", copy)
    assert contents(copy).keys() == contents(swept).keys()


def test_info_ranks_by_validation_and_shows_the_test_interval(swept):
    expected = []
    for mu, rate in dict.fromkeys(cells(swept, "mu", "mutation")):
        paths = list(swept.glob(f"mu={mu}_mutation={rate}_*.h5"))
        validation = np.mean([read(path, "champion_validation") for path in paths])
        tests = [read(path, "champion_test").mean() for path in paths]
        interval = scipy.stats.t.interval(0.95, 1, np.mean(tests), scipy.stats.sem(tests))
        expected.append([float(mu), float(rate), validation, np.mean(tests), *interval])
    expected.sort(key=lambda row: -row[2])
    lines = [line.split() for line in marevo("info", swept).stdout.splitlines()[-5:-1]]
    assert [(line[0], line[3]) for line in lines] == [(rank, "2/2") for rank in "1234"]
    shown = [[float(line[i]) for i in (1, 2, 4, 5, 6, 8)] for line in lines]
    np.testing.assert_allclose(shown, expected, atol=0.006)


def test_a_dry_run_lists_the_runs_and_writes_nothing(swept, copy, tmp_path):
    report = marevo("sweep", *GRID, "--seed", 1, "--dry-run", "--out", tmp_path / "dry").stdout
    assert not (tmp_path / "dry").exists()
    listed = [line.split() for line in report.splitlines()[1:9]]
    assert [(line[4], line[1]) for line in listed] == cells(swept, "file", "seed")
    assert "time         roughly" in report
    size = sum(path.stat().st_size for path in swept.glob("*.h5")) / 1e6
    assert float(report.split()[-3]) == pytest.approx(size, rel=0.25)
    before = contents(copy)
    more = marevo("sweep", "--repeats", 3, "--dry-run", "--out", copy).stdout
    assert "12, of which 4 to do" in more
    assert contents(copy) == before


def test_a_genome_leaves_out_the_options_that_it_has_no_use_for(tmp_path):
    marevo("sweep", *BASE, "--genome", "v1,table", "--rules", "5,8", "--out", tmp_path)
    assert cells(tmp_path, "genome", "rules") == [("v1", "5"), ("v1", "8"), ("table", "")]
    with h5py.File(tmp_path / "genome=table_repeat=0.h5") as file:
        assert file.attrs["strategy"] == b"roulette"
    for again in ([], ["--genome", "v1,table"]):
        report = marevo("sweep", *again, "--out", tmp_path).stdout
        assert "3 of 3 runs are done, 3 of them from before" in report
    assert "one fixed level" in marevo("info", tmp_path).stdout


def test_the_folder_keeps_seed_lists_and_starting_rules(tmp_path):
    folder, rules, seeds = tmp_path / "sweep", tmp_path / 'my "best".rules', tmp_path / "seeds"
    shutil.copy(AGENTS / "evolved.rules", rules)
    seeds.write_text("3 1 4")
    starts = ["--start-from", f"{rules},hand-v1", "--start-from", "hand-v1"]
    marevo("sweep", *BASE, *starts, "--level-seeds", seeds, "--out", folder)
    rules.unlink()
    seeds.unlink()
    marevo("sweep", "--repeats", 2, "--out", folder)
    first, _, later, _ = rows = manifest(folder)
    assert [row["start_from"] for row in rows] == [f"{rules},hand-v1", "hand-v1"] * 2
    for name in ("founders", "level_seed"):
        np.testing.assert_equal(
            read(folder / later["file"], name), read(folder / first["file"], name)
        )
