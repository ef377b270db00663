"""What must stop a run before it does harm: another writer, the disk, or a bad file."""

import os
import random
import re
import shutil
import subprocess

import h5py
import pytest
from harness import command, environment, marevo, preloading
from run_files import (
    ENDLESS,
    TINY,
    assert_same_results,
    done,
    ended,
    manifest,
    running,
    unavailable,
    wait_until,
)

RUN = [*TINY, "--seed", "3", "--start-from", "hand-v1"]
FLIPS = int(os.environ.get("MAREVO_FLIPS", "40"))


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    path = tmp_path_factory.mktemp("sound") / "run.h5"
    marevo("evolve", *RUN, "--generations", 4, "--out", path)
    return path


def test_a_second_writer_is_refused_and_a_killed_one_is_no_obstacle(tmp_path):
    out, link = tmp_path / "run.h5", tmp_path / "link.h5"
    link.symlink_to(out)
    arguments = ["evolve", *RUN, "--generations", ENDLESS]
    with running(*arguments, "--out", out) as first:
        wait_until(out.exists)
        for second in (["--resume", "--out", out], ["--force", "--out", link]):
            assert "another process is writing" in marevo(*arguments, *second, status=2).stderr
        wait_until(lambda: done(out) > 0)
        first.kill()
        ended(first, -9)
    assert (tmp_path / "run.h5.lock").exists()
    before = done(out)
    with running(*arguments, "--resume", "--out", link) as second:
        wait_until(lambda: done(out) > before)
        second.terminate()
        ended(second, 75)
    assert link.is_symlink()


# Once the file FULL exists, marevo's own calls on rank 1 get no memory. MPI's still do.
FAILING_CALLOC = """
#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

void *__libc_calloc(size_t count, size_t size);

void *calloc(size_t count, size_t size)
{
    const char *rank = getenv("OMPI_COMM_WORLD_RANK");
    Dl_info caller;
    if (rank && *rank == '1' && access(getenv("FULL"), F_OK) == 0 &&
        dladdr(__builtin_return_address(0), &caller) &&
        strstr(basename(caller.dli_fname), "marevo"))
        return NULL;
    return __libc_calloc(count, size);
}
"""


def test_a_failure_on_another_rank_ends_the_job_with_one_message(tmp_path):
    out, full = tmp_path / "run.h5", tmp_path / "full"
    # Each hybrid genome asks for memory, where v1's reuse theirs.
    run = ["evolve", *TINY, "--genome=hybrid", "--strategy=plus", "--generations", ENDLESS]
    run += ["--out", out]
    with running(*run, ranks=2, FULL=str(full), **preloading(tmp_path, FAILING_CALLOC)) as process:
        wait_until(lambda: done(out) > 0)
        full.touch()
        (message,) = re.findall("marevo: .*", ended(process, 1))
        assert message.endswith(": out of memory")


def test_a_task_that_starts_alone_despite_its_launcher_is_refused(tmp_path):
    """As Open MPI 5 does under srun --mpi=pmi2, where Open MPI 4 aborts."""
    task = environment(SLURM_STEP_NUM_TASKS="4", PMI_RANK="0", OMPI_MCA_ess_singleton_isolated="1")
    refused = marevo("evolve", "--out", tmp_path / "run.h5", env=task, status=2)
    assert "SLURM started 4 tasks, but MPI sees only one: give srun the --mpi" in refused.stderr


def test_a_lone_process_shares_no_temporary_folder_with_others(tmp_path):
    """In Open MPI 4, that would make processes that start together fail now and then."""
    out, scratch = tmp_path / "run.h5", tmp_path / "scratch"
    scratch.mkdir()
    with running("evolve", *RUN, "--generations", ENDLESS, "--out", out, TMPDIR=str(scratch)):
        wait_until(out.exists)
        assert not list(scratch.glob("ompi.*/jf.0/1"))


def without_locks(log, *arguments, **variables):
    """The kernel's answer to every lock is that of Lustre mounted without flock."""
    fault = ["strace", "-o", log, "-P", f"{arguments[-1]}.lock", "-e", "inject=fcntl:error=ENOSYS"]
    if not shutil.which("strace") or subprocess.run([*fault, "true"], check=False).returncode:
        unavailable("strace cannot run here")
    return subprocess.run(
        [*fault, *command(*arguments)],
        env=environment(ASAN_OPTIONS="detect_leaks=0", **variables),
        capture_output=True,
        text=True,
        check=False,
    )


def test_a_file_system_without_locks_is_named_and_can_be_vouched_for(sound, tmp_path):
    out, log = tmp_path / "run.h5", tmp_path / "log"
    arguments = ["evolve", *RUN, "--generations", 4, "--out", out]
    refused = without_locks(log, *arguments)
    assert refused.returncode == 2
    assert "gives no locks" in refused.stderr
    assert "MAREVO_LOCKS=off" in refused.stderr
    assert not out.exists()
    assert without_locks(log, *arguments, MAREVO_LOCKS="off").returncode == 0
    assert_same_results(out, sound)


def test_tasks_without_locks_need_a_seed(tmp_path):
    arguments = ["sweep", *TINY, "--generations", 1, "--repeats", 2, "--share", "1/2"]
    off = environment(MAREVO_LOCKS="off")
    assert "--seed" in marevo(*arguments, "--out", tmp_path, env=off, status=2).stderr
    marevo(*arguments, "--seed", 1, "--out", tmp_path, env=off)
    assert [done(tmp_path / row["file"]) for row in manifest(tmp_path)] == [1, 0]


def on_small_disk(folder, mount_options, *arguments):
    """Runs a command with a tmpfs on the folder, and lists the files that it leaves there."""
    script = (
        'mount -t tmpfs -o "$1" disk "$2" || exit 99; "${@:3}"; s=$?; find "$2" -type f; exit $s'
    )
    start = ["unshare", "--map-root-user", "--mount", "bash", "-c", script, "-", mount_options]
    if subprocess.run([*start, folder, "true"], check=False).returncode:
        unavailable("no mount namespace can be made here")
    return subprocess.run(
        [*start, folder, *command(*arguments)],
        env=environment(TMPDIR=str(folder.parent)),
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )


@pytest.mark.parametrize(
    ("mount_options", "arguments", "message"),
    [
        ("size=1m", ["evolve"], "the disk has only 1.0 MB free"),
        ("size=8m", ["sweep", "--repeats", 5], "the disk has only 8.4 MB free"),
        ("ro", ["evolve"], "Read-only file system"),
        ("ro", ["sweep"], "Read-only file system"),
    ],
)
def test_a_bad_disk_is_found_before_the_work(tmp_path, mount_options, arguments, message):
    refused = on_small_disk(tmp_path, mount_options, *arguments, "--out", tmp_path / "out")
    assert refused.returncode == 2
    assert message in refused.stderr
    assert refused.stdout == ""


def test_a_quota_is_found_before_the_work_and_loses_nothing(sound, tmp_path):
    out = shutil.copy(sound, tmp_path)
    extend = command("evolve", "--resume", "--generations", 100000, "--out", out)
    failed = subprocess.run(
        ["prlimit", "--fsize=20000000", *extend],
        env=environment(),
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    assert failed.returncode == 1
    assert "cannot write: File too large" in failed.stderr
    assert os.listdir(tmp_path) == ["run.h5"]
    assert (tmp_path / "run.h5").read_bytes() == sound.read_bytes()


def edit(change):
    def spoil(path):
        with h5py.File(path, "r+") as file:
            change(file)

    return spoil


def foreign(path):
    with h5py.File(path, "w") as file:
        file["best"] = [1.0]


def raise_a_test_score(file):
    file["champion_test"][3] += 1


def raise_a_fitness(file):
    file["fitness"][2, 0] += 1


SPOILED = {
    "empty": (lambda path: path.write_bytes(b""), "empty or cut off"),
    "cut in the header": (lambda path: os.truncate(path, 20), "cut off"),
    "cut at the end": (lambda path: os.truncate(path, path.stat().st_size - 1), "cut off"),
    "text": (lambda path: path.write_text("generation,best\n0,1\n"), "it is not HDF5"),
    "foreign": (foreign, "not a marevo run file, though it is HDF5"),
    "too new": (edit(lambda file: file.attrs.modify("format_version", 99)), "99 is too new"),
    "new genome": (edit(lambda file: file.attrs.modify("genome", "v9")), "'v9' is too new"),
    "other agent": (edit(lambda file: file.attrs.modify("agent_version", 99)), "agent_version 99"),
    "option": (edit(lambda file: file.attrs.modify("mutation", 0.5)), "options fail their check"),
    "text option": (edit(lambda file: file.attrs.modify("types", "1")), "options fail their check"),
    "dataset": (edit(lambda file: file.pop("parents")), "damaged: 'parents' is missing"),
    "row": (edit(raise_a_fitness), "damaged: generation 2 fails its checksum"),
}


@pytest.mark.parametrize("fault", SPOILED)
def test_a_bad_file_gets_its_own_message_and_is_left_alone(sound, tmp_path, fault):
    spoil, message = SPOILED[fault]
    out = tmp_path / "run.h5"
    shutil.copy(sound, out)
    spoil(out)
    before = out.read_bytes()
    errors = marevo("evolve", "--resume", "--generations", 6, "--out", out, status=2).stderr
    assert message in errors
    assert len(errors.splitlines()) == 1
    assert out.read_bytes() == before
    assert os.listdir(tmp_path) == ["run.h5"]


def test_a_damaged_champion_is_not_reported(sound, tmp_path):
    out = shutil.copy(sound, tmp_path)
    edit(raise_a_test_score)(out)
    assert "damaged" in marevo("info", out, status=2).stderr


def test_a_flipped_bit_is_refused_or_harmless(sound, tmp_path):
    out, longer = tmp_path / "run.h5", tmp_path / "longer.h5"
    marevo("evolve", *RUN, "--generations", 6, "--out", longer)
    chance = random.Random(1)
    statuses = []
    assert sound.read_bytes().count(b"GCOL") == 1  # a heap for the dimensions' references alone
    for at in chance.sample(range(sound.stat().st_size), FLIPS):
        content = bytearray(sound.read_bytes())
        content[at] ^= 1 << chance.randrange(8)
        out.write_bytes(content)
        with running("evolve", "--resume", "--generations", 6, "--out", out) as process:
            process.communicate(timeout=60)
        statuses.append(process.returncode)
        if process.returncode == 0:
            assert_same_results(out, longer)
        else:
            assert process.returncode == 2, f"byte {at}"
            assert out.read_bytes() == content
    print(f"{statuses.count(2)} refused, {statuses.count(0)} harmless")
    assert set(statuses) == {0, 2}
