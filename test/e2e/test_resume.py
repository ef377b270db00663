"""However a run is stopped, extended or killed, it ends as an unbroken one would."""

import contextlib
import os
import random
import shlex
import shutil
import signal
import time

import h5py
import numpy as np
import pytest
import xarray
from harness import AGENTS, marevo
from run_files import (
    ENDLESS,
    TINY,
    assert_same_results,
    assert_same_rows,
    done,
    ended,
    rank_pids,
    read,
    running,
    wait_until,
)

RUN = [*TINY, "--seed", "11"]
KILLS = int(os.environ.get("MAREVO_KILLS", "6"))


@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--strategy", "comma", "--save-population"],
        ["--strategy", "random", "--seeds-per-generation", "2", "--level-seeds", "5..11"],
        ["--genome", "table"],
        ["--genome", "v2", "--strategy", "roulette"],
    ],
    ids=" ".join,
)
def test_an_extended_run_equals_a_longer_one(tmp_path, options):
    whole, parts = tmp_path / "whole.h5", tmp_path / "parts.h5"
    marevo("evolve", *RUN, *options, "--generations", 55, "--out", whole)
    marevo("evolve", *RUN, *options, "--generations", 26, "--resume", "--out", parts)
    marevo("evolve", "--generations", 55, "--resume", "--out", parts, ranks=2)
    assert_same_results(parts, whole)
    assert list(read(parts, "provenance/first_generation")) == [0, 26]
    assert list(read(parts, "provenance/ranks")) == [1, 2]
    assert sorted(os.listdir(tmp_path)) == ["parts.h5", "whole.h5"]


def test_a_budget_of_evaluations_can_grow(tmp_path):
    whole, parts = tmp_path / "whole.h5", tmp_path / "parts.h5"
    marevo("evolve", *RUN, "--evaluations", 205, "--out", whole)
    marevo("evolve", *RUN, "--evaluations", 100, "--out", parts)
    marevo("evolve", "--evaluations", 205, "--resume", "--out", parts)
    assert done(parts) == 20
    assert_same_results(parts, whole)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    path = tmp_path_factory.mktemp("finished") / "run.h5"
    marevo("evolve", *RUN, "--generations", 10, "--out", path)
    return path


@pytest.mark.parametrize(
    ("options", "named"),
    [
        (["--resume", "--seed", "12"], "--seed 11"),
        (["--resume", "--mutation", "0.2"], "--mutation 0.1"),
        (["--resume", "--difficulties", "5,1"], "--difficulties 1,5"),
        (["--resume", "--genome", "table"], "--genome v1"),
        (["--resume", "--level-seeds", "1..3"], "--level-seeds drawn"),
        (["--resume", "--save-population"], "--save-population off"),
        (["--resume", "--start-from", "hand-v1"], "--start-from"),
        (["--resume", "--swaps", "3"], "--swaps"),
        (["--resume", "--generations", "9"], "--generations"),
        (["--resume", "--force"], "not both"),
        ([], "--resume"),
    ],
)
def test_an_option_that_differs_is_refused_by_name(finished, options, named):
    before = finished.read_bytes()
    assert named in marevo("evolve", *options, "--out", finished, status=2).stderr
    assert finished.read_bytes() == before


def test_a_finished_run_is_left_alone(finished):
    before = finished.read_bytes()
    same = ["--mutation", "1e-1", "--shortcuts", "none", "--max-time", "1h"]
    assert "champion" in marevo("evolve", *RUN, *same, "--resume", "--out", finished).stdout
    assert finished.read_bytes() == before


def test_the_file_keeps_the_seed_list_and_the_starting_rules(tmp_path):
    rules, seeds = tmp_path / "start.rules", tmp_path / "seeds.txt"
    shutil.copy(AGENTS / "evolved.rules", rules)
    seeds.write_text("3\n1\n4\n")
    options = [*RUN, "--start-from", rules, "--level-seeds", seeds, "--resume"]
    whole, parts = tmp_path / "whole.h5", tmp_path / "parts.h5"
    marevo("evolve", *options, "--generations", 8, "--out", whole)
    marevo("evolve", *options, "--generations", 2, "--out", parts)
    shutil.copy(AGENTS / "young.rules", rules)
    changed = marevo("evolve", *options, "--generations", 8, "--out", parts, status=2)
    assert "--start-from" in changed.stderr
    rules.unlink()
    seeds.unlink()
    marevo("evolve", "--resume", "--generations", 8, "--out", parts)
    assert_same_results(parts, whole)
    assert list(read(parts, "level_seed")[:, 0]) == [3, 1, 4, 3, 1, 4, 3, 1]


def test_a_run_starts_from_the_parents_of_another(finished, tmp_path):
    out = tmp_path / "run.h5"
    start = ["--start-from", f"hand-v1,{finished}", "--save-population"]
    marevo("evolve", *RUN, *start, "--generations", 1, "--out", out)
    np.testing.assert_equal(read(out, "population")[0, 1:3], read(finished, "parents")[-1])
    other = marevo("evolve", *start, "--genome", "v2", "--out", tmp_path / "no.h5", status=2)
    assert "it is v1, but --genome is v2" in other.stderr


def test_info_prints_the_command_that_repeats_a_run(tmp_path):
    first, second = tmp_path / "it's a run.h5", tmp_path / "second.h5"
    marevo("evolve", *TINY, "--evaluations", 55, "--allowed-keys", "right,jump", "--out", first)
    words = shlex.split(marevo("info", first).stdout.splitlines()[-1])
    assert words[2:] == ["--config", str(first), "--out", "again.h5"]
    marevo(*words[1:-1], second)
    assert_same_results(second, first)


def test_signals_and_the_time_allowed_stop_a_run_resumably(tmp_path):
    out, unbroken = tmp_path / "run.h5", tmp_path / "unbroken.h5"
    arguments = ["evolve", *RUN, "--generations", ENDLESS, "--resume", "--out", out]
    marevo(*arguments, "--max-time", 0.3, status=75)
    stops = [(signal.SIGTERM, None), (signal.SIGINT, None), (signal.SIGUSR1, 2)]
    for starts, (number, ranks) in enumerate(stops, 2):
        with running(*arguments, ranks=ranks) as process:
            wait_until(lambda starts=starts: len(read(out, "provenance/start")) == starts)
            time.sleep(0.1)
            process.send_signal(number)
            errors = ended(process, 75)
        assert errors.count(f"stopped with {done(out)} of {ENDLESS} generations") == 1
    marevo("evolve", *RUN, "--generations", done(out), "--out", unbroken)
    assert assert_same_rows(out, unbroken) > 0


@pytest.mark.parametrize("target", ["mpirun", 0, 1])
def test_a_stop_does_not_wait_for_a_slow_generation(tmp_path, target):
    """The generation would take many minutes; mpirun kills its ranks a second after its TERM."""
    out = tmp_path / "run.h5"
    slow = ["--seeds-per-generation", 10000, "--shortcuts", "none", "--generations", 1]
    with running(
        "evolve", *slow, "--out", out, ranks=2, OMPI_MCA_odls_base_sigkill_timeout="1"
    ) as process:
        wait_until(out.exists)
        time.sleep(0.2)
        os.kill(process.pid if target == "mpirun" else rank_pids(process)[target], signal.SIGTERM)
        errors = process.communicate(timeout=30)[1]
    assert os.listdir(tmp_path) == ["run.h5"], "the claim was not given up"
    assert done(out) == 0
    if target != "mpirun":
        assert process.returncode == 75
        assert errors.count("stopped with 0 of 1") == 1


def test_the_shortest_generations_can_be_stopped(tmp_path):
    shortest = ["--suite", "article", "--time-limit", 1, "--mu", 1, "--lambda", 1, "--rules", 1]
    limits = ["--generations", 300000, "--max-time", 0.05]
    marevo("evolve", *shortest, *limits, "--out", tmp_path / "run.h5", status=75)


@pytest.fixture(scope="module")
def victim(tmp_path_factory):
    """The options, file and seconds of a run that lives to see a few commits."""
    path = tmp_path_factory.mktemp("victim") / "run.h5"
    marevo("evolve", *RUN, "--generations", ENDLESS, "--max-time", 1, "--out", path, status=75)
    options = [*RUN, "--generations", 2 * done(path), "--save-population"]
    start = time.monotonic()
    marevo("evolve", *options, "--force", "--out", path)
    return options, path, time.monotonic() - start


def assert_opens_plainly(path):
    with h5py.File(path) as file:
        count = file["generations_done"][()]
        assert np.isfinite(file["fitness"][:count]).all()
        assert len(file["provenance/command"][()]) > 0
    with xarray.open_dataset(path) as dataset:
        assert dataset.load()["parents"].dims == ("generation", "parent", "rule", "column")


@pytest.mark.parametrize("trial", range(KILLS))
def test_a_killed_run_resumes_to_the_same_results(victim, tmp_path, trial):
    options, unbroken, seconds = victim
    chance = random.Random(trial)
    out, draft = tmp_path / "run.h5", tmp_path / "run.h5.tmp"
    arguments = ["evolve", *options, "--resume", "--out", out]
    moment = ["rank 0", "worker", "creation"][trial % 3]
    if moment == "creation" and trial % 2:
        # A resume creates a file too, and must not lose the one that it replaces.
        marevo(*arguments, "--generations", done(unbroken) // 2)
    before = done(out)

    with running(*arguments, ranks=None if moment == "creation" else 2) as process:
        if moment == "creation":
            wait_until(lambda: draft.exists() or process.poll() is not None, pause=0.0002)
            time.sleep(chance.uniform(0, 0.004))
            process.kill()
        else:
            wait_until(lambda: len(rank_pids(process)) == 2 and out.exists())
            pid = rank_pids(process)[moment == "worker"]
            deadline = time.monotonic() + chance.uniform(0, seconds * 0.6)
            wait_until(lambda: time.monotonic() > deadline or read(out, "finished"))
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        process.communicate(timeout=60)

    print(f"{moment}: status {process.returncode}, draft {draft.exists()}, {done(out)} rows")
    if out.exists():
        assert_opens_plainly(out)
        assert assert_same_rows(out, unbroken) >= before
    marevo(*arguments)
    assert_same_results(out, unbroken)
    assert os.listdir(tmp_path) == ["run.h5"]


def test_a_notebook_that_holds_the_file_does_no_harm(victim, tmp_path):
    options, unbroken, _ = victim
    out = tmp_path / "run.h5"
    arguments = ["evolve", *options, "--resume", "--out", out]
    marevo(*arguments, "--generations", 10)
    # A site's module may well ask for HDF5's locks.
    with h5py.File(out) as early, running(*arguments, HDF5_USE_FILE_LOCKING="TRUE") as process:
        rows = early["generations_done"][()]
        wait_until(lambda: len(read(out, "provenance/start")) == 2)
        with h5py.File(out) as late, xarray.open_dataset(out) as dataset:
            ended(process, 0)
            np.testing.assert_equal(early["best"][:rows], late["best"][:rows])
            assert dataset.attrs["seed"] == 11
    assert_same_results(out, unbroken)
