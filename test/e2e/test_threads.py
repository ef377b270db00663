"""How many threads a process takes, and that no result depends on it."""

import os
import subprocess
from pathlib import Path

import pytest
from harness import ROOT, SMALL_SUITE, command, environment, marevo
from run_files import (
    ENDLESS,
    TINY,
    assert_same_results,
    manifest,
    rank_pids,
    running,
    unavailable,
    wait_until,
)

CORES = len(os.sched_getaffinity(0))


def players(pid):
    """marevo's own threads block all signals, which MPI's helpers do not."""
    states = [path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/status")]
    return 1 + sum("SigBlk:\tfffffffe7ffb" in state for state in states)


def count_threads(folder, *options, ranks=None, **variables):
    out = folder / "run.h5"
    line = ["evolve", *TINY, "--generations", ENDLESS, "--out", out, "--force", *options]
    out.unlink(missing_ok=True)
    with running(*line, ranks=ranks, **variables) as process:
        wait_until(out.exists)
        return [players(pid) for pid in (rank_pids(process).values() if ranks else [process.pid])]


def test_alone_it_takes_the_cores_that_it_is_allowed(tmp_path):
    allowed = os.sched_getaffinity(0)
    (three,) = count_threads(tmp_path, "--threads", 3)
    assert count_threads(tmp_path) == [three - 3 + CORES]
    assert count_threads(tmp_path, SLURM_CPUS_ON_NODE="1") == [three - 2]
    os.sched_setaffinity(0, [min(allowed)])
    try:
        assert count_threads(tmp_path) == [three - 2]
    finally:
        os.sched_setaffinity(0, allowed)


def test_under_a_launcher_it_takes_one_unless_told(tmp_path):
    four, _ = count_threads(tmp_path, "--threads", 4, ranks=2, SLURM_CPUS_PER_TASK="3")
    assert count_threads(tmp_path, ranks=1) == [four - 3]
    assert count_threads(tmp_path, ranks=2, SLURM_CPUS_PER_TASK="3") == [four - 1] * 2


@pytest.mark.parametrize(
    "line",
    [
        ["evaluate", "hand-v1", "astar", *SMALL_SUITE, "--level-seeds", "1..9", "--format", "csv"],
        ["learn", "--seed", "1", "--length", "60", "--difficulties", "3"],
    ],
)
def test_scores_are_the_same_on_threads_within_ranks(line):
    alone = marevo(*line, "--threads", 1).stdout
    assert marevo(*line, "--threads", 5).stdout == alone
    assert marevo(*line, "--threads", 2, ranks=2).stdout == alone


@pytest.mark.parametrize("agent", ["v1", "v2", "v3"])
def test_explaining_and_pruning_are_the_same_on_threads(agent):
    line = ["rules", ROOT / f"data/champion-{agent}.rules", *SMALL_SUITE, "--level-seeds", "1..7"]
    for study in ("--explain", "--prune"):
        alone = marevo(*line, study, "--threads", 1).stdout
        assert marevo(*line, study, "--threads", 5).stdout == alone


def test_a_sweep_is_the_same_on_threads_within_ranks(tmp_path):
    line = ["sweep", *TINY, "--generations", 30, "--seed", 1, "--repeats", 3, "--out"]
    marevo(*line, tmp_path / "one", "--threads", 1)
    marevo(*line, tmp_path / "many", "--threads", 2, ranks=2)
    for row in manifest(tmp_path / "one"):
        assert_same_results(tmp_path / "many" / row["file"], tmp_path / "one" / row["file"])


@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        ("0::/job/step", {"job/cpu.max": "100000 100000", "job/step/cpu.max": "max 100000"}, 1),
        ("0::/job/step", {"job/step/cpu.max": "max 100000"}, CORES),
        ("3:cpu,cpuacct:/job", {"cpu,cpuacct/job/cpu.cfs_quota_us": "50000"}, 1),
        ("3:cpu,cpuacct:/job", {"cpu,cpuacct/job/cpu.cfs_quota_us": "-1"}, CORES),
    ],
    ids=["a parent in v2", "none in v2", "v1", "none in v1"],
)
def test_it_keeps_to_a_cgroups_quota(tmp_path, groups, files, cores):
    for name, text in {
        **files,
        "cpu,cpuacct/job/cpu.cfs_period_us": "100000",
        "own": groups,
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    mounts = 'mount -B "$0" /sys/fs/cgroup && mount -B "$0/own" /proc/$$/cgroup && exec "$@"'
    start = ["unshare", "--map-root-user", "--mount", "bash", "-c", mounts, tmp_path]
    if subprocess.run([*start, "true"], check=False).returncode:
        unavailable("no mount namespace can be made here")
    line = command("bench", *TINY, "--generations", 1)
    report = subprocess.check_output([*start, *line], env=environment(), text=True)
    assert int(report.splitlines()[2].split()[0]) == cores
