"""Where files land, and runs that are repeated from their file alone."""

import os
import resource
import shlex
import subprocess

import h5py
import pytest
from harness import ROOT, SMALL_SUITE, command, environment, marevo
from run_files import TINY, assert_same_results, manifest, read

SHORT = [*TINY, "--generations", "3"]


def test_a_tilde_is_the_home_folder(tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "seeds").write_text("4")
    (tmp_path / "a.conf").write_text("level-seeds = ~/seeds")
    at_home = {"cwd": tmp_path, "env": environment(HOME=str(tmp_path / "home"))}
    marevo("sweep", *SHORT, "--config=a.conf", "--out=~/sw", **at_home)
    assert sorted(os.listdir(tmp_path)) == ["a.conf", "home"]
    assert (read(tmp_path / "home/sw/repeat=0.h5", "level_seed") == 4).all()


@pytest.mark.parametrize("line", [["evolve", *SHORT], ["replay", "hand-v1"], ["rules", "hand-v1"]])
def test_a_link_to_a_file_that_is_not_there_yet_stays_a_link(tmp_path, line):
    (tmp_path / "scratch").mkdir()
    (tmp_path / "link").symlink_to("scratch/target")
    marevo(*line, "--out", tmp_path / "link")
    assert (tmp_path / "link").is_symlink()
    assert os.listdir(tmp_path / "scratch") == ["target"]


def test_a_read_only_run_is_not_replaced(tmp_path):
    run = tmp_path / "run.h5"
    marevo("evolve", *SHORT, "--out", run)
    run.chmod(0o444)
    before = run.read_bytes()
    marevo("evolve", "--resume", "--out", run)
    for more in (["--resume", "--generations=9"], ["--force"]):
        assert "read-only" in marevo("evolve", *more, "--out", run, status=2).stderr
    assert run.read_bytes() == before


@pytest.mark.parametrize("line", [["replay", "hand-v1"], ["rules", "hand-v1", "--prune"]])
def test_a_write_that_fails_leaves_nothing(tmp_path, line):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))

    done = marevo(*line, "--length=50", "--out", tmp_path / "out", status=1, preexec_fn=limit_files)
    assert "too large" in done.stderr
    assert not os.listdir(tmp_path)


def test_a_lock_that_another_user_left_is_named(tmp_path):
    (tmp_path / "run.h5.lock").touch(0o444)
    # Root may write any file, until it gives that up.
    plain_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    line = [*plain_user, *command("evolve", *SHORT, "--out", tmp_path / "run.h5")]
    done = subprocess.run(line, capture_output=True, text=True, env=environment(), check=False)
    assert done.returncode == 2
    assert "run.h5.lock was left by another user" in done.stderr


def test_a_checkout_that_was_moved_is_built_again(tmp_path):
    (tmp_path / "a").mkdir()
    project = "cmake_minimum_required(VERSION 3.16)\nproject(p NONE)\nadd_custom_target(t)\n"
    (tmp_path / "a" / "CMakeLists.txt").write_text(project)
    script = '. "$0"; build a a/build t; mv a b; build b b/build t'
    subprocess.run(["bash", "-ec", script, ROOT / "jobs" / "setup"], cwd=tmp_path, check=True)


def test_a_run_outlives_the_reader_of_its_progress(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    line = command("evolve", *SHORT, "--progress=bar", "--out", tmp_path / "run.h5")
    subprocess.run(line, stdout=writing, stderr=writing, env=environment(), check=False)
    os.close(writing)
    assert read(tmp_path / "run.h5", "finished") == 1


@pytest.mark.parametrize(
    "options",
    [
        "--start-from mine.rules --evaluations 700 --mu 2 --lambda 8 --level-seeds seeds.txt",
        "--genome words.txt --lambda 32 --steps 1e5",
    ],
)
def test_a_run_is_repeated_from_its_file_alone(tmp_path, options):
    inputs = {
        "mine.rules": marevo("rules", "hand-v1").stdout,
        "seeds.txt": "\n".join(map(str, range(0, 90000, 3))),
        "words.txt": "sensors size wall_distance",
    }
    for name, text in inputs.items():
        (tmp_path / name).write_text(text)
    marevo("evolve", *SMALL_SUITE, *options.split(), "--out", "my run.h5", cwd=tmp_path)
    for name in inputs:
        (tmp_path / name).unlink()
    printed = marevo("info", "my run.h5", cwd=tmp_path).stdout.splitlines()[-1]
    marevo(*shlex.split(printed)[1:], cwd=tmp_path)
    assert_same_results(tmp_path / "again.h5", tmp_path / "my run.h5")


def test_a_champion_without_its_checksum_is_damage(tmp_path):
    marevo("evolve", *SHORT, "--out", tmp_path / "run.h5")
    with h5py.File(tmp_path / "run.h5", "r+") as file:
        file["champion_test"][...] = 99999
        del file["champion_checksum"]
    assert "damaged" in marevo("info", tmp_path / "run.h5", status=2).stderr


def test_lengths_are_compared_as_numbers(tmp_path):
    marevo("evolve", *SHORT, "--time-limit=7", "--out", tmp_path / "run.h5")
    report = marevo("evaluate", tmp_path / "run.h5", "--length=0100", "--level-seeds=1").stdout
    assert "time limit 7" in report


def test_a_sweep_splits_no_number_and_drops_no_cell(tmp_path):
    refusal = marevo("sweep", "--weight-death=-0,5", "--out", tmp_path / "sw", status=2).stderr
    assert "decimal comma" in refusal
    (tmp_path / "cells.csv").write_text("name,rules\n#1,5\n# 2,6\n#3,7\n")
    marevo("sweep", *SHORT, "--cells", tmp_path / "cells.csv", "--out", tmp_path / "sw")
    assert [row["rules"] for row in manifest(tmp_path / "sw")] == ["5", "7"]


def test_too_many_agents():
    assert "limit of 32" in marevo("evaluate", *["hand-v1"] * 33, status=2).stderr
