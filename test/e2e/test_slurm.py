"""The job scripts, on a real one-node SLURM that test/local-slurm starts."""

import os
import re
import shlex
import shutil

import pytest
from harness import BINARY, ROOT, marevo, preloading
from run_files import (
    ENDLESS,
    TINY,
    assert_same_results,
    done,
    manifest,
    read,
    wait_until,
)

JOBS = ROOT / "jobs"
RUN = [*TINY, "--seed", "7", "--generations", "30"]
GRID = [*TINY[:-4], "--mu", "1,2", "--lambda", "4", "--generations", "5", "--repeats", "3"]

# Its first generation outlasts any test.
SLOW = ["--seeds-per-generation", "2000", "--mu", "5", "--lambda", "100", "--shortcuts", "none"]


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    path = tmp_path_factory.mktemp("unbroken") / "run.h5"
    marevo("evolve", *RUN, "--out", path)
    return path


@pytest.mark.parametrize("launcher", [None, "mpirun"], ids=["srun", "mpirun"])
def test_a_job_equals_a_run_at_home(slurm, unbroken, tmp_path, launcher):
    out = tmp_path / "my run's $file.h5"
    job = slurm.submit(
        tmp_path, "-n3", JOBS / "evolve.sbatch", *RUN, "--out", out.name, MAREVO_LAUNCHER=launcher
    )
    assert "champion" in slurm.finish(job, tmp_path)
    assert_same_results(out, unbroken)
    assert list(read(out, "provenance/ranks")) == [3]
    assert list(read(out, "provenance/slurm_job")) == [job.encode()]


@pytest.fixture(scope="module")
def long_run(tmp_path_factory):
    """The options and the file of a run that takes this machine about three seconds."""
    path = tmp_path_factory.mktemp("long") / "run.h5"
    options = [*TINY, "--seed", "7"]
    marevo("evolve", *options, "--generations", ENDLESS, "--max-time", 1, "--out", path, status=75)
    options += ["--generations", max(3 * done(path), 2500)]
    marevo("evolve", *options, "--force", "--out", path)
    return options, path


@pytest.mark.parametrize("launcher", ["srun --mpi=pmix", "mpirun"])
def test_a_signalled_job_requeues_itself_and_finishes(slurm, long_run, tmp_path, launcher):
    arguments, reference = long_run
    out = tmp_path / "run.h5"
    out.write_text("--force may overwrite this, but not the job's own work")
    script = [JOBS / "evolve.sbatch", *arguments, "--force", "--out", out]
    job = slurm.submit(tmp_path, "-n2", *script, MAREVO_LAUNCHER=launcher)
    wait_until(lambda: out.stat().st_size > 1000 and done(out) > 0)
    slurm.interrupt_and_release(job)
    log = slurm.finish(job, tmp_path)
    assert "requeueing" in log
    first, second = read(out, "provenance/first_generation")
    assert first == 0
    assert f"stopped with {second} of" in log
    assert_same_results(out, reference)


def test_a_cancelled_job_saves_and_stays_cancelled(slurm, tmp_path):
    out = tmp_path / "run.h5"
    job = slurm.submit(
        tmp_path, "-n2", JOBS / "evolve.sbatch", *TINY, "--generations", ENDLESS, "--out", out
    )
    wait_until(lambda: done(out) > 0)
    slurm.call("scancel", job)
    log = slurm.finish(job, tmp_path, "CANCELLED")
    assert f"stopped with {done(out)} of" in log
    assert "requeueing" not in log


def test_the_scripts_ask_for_the_signal_before_the_limit():
    for script in JOBS.glob("*.sbatch"):
        assert "\n#SBATCH --signal=B:USR1@60\n#SBATCH --requeue\n" in script.read_text()


@pytest.mark.parametrize(
    ("request_", "script", "jobs"),
    [
        ("--array=3-9:3", "sweep-array.sbatch", 3),
        ("--array=0-7", "sweep-array.sbatch", 6),
        ("--array=1,2,7", "sweep-array.sbatch", None),
        ("-n4", "sweep.sbatch", 1),
    ],
)
def test_a_sweep_with_no_seed_given(slurm, tmp_path, request_, script, jobs):
    slurm.finish(slurm.submit(tmp_path, request_, JOBS / script, *GRID, "--out", "s"), tmp_path)
    swept, again = tmp_path / "s", tmp_path / "again"
    marevo("sweep", *GRID, "--config", swept / "sweep.conf", "--out", again)
    assert manifest(swept) == manifest(again)
    files = [row["file"] for row in manifest(swept)]
    assert len(files) == 6
    for file in files:
        assert_same_results(swept / file, again / file)
    writers = [job for file in files for job in read(swept / file, "provenance/slurm_job")]
    assert len(writers) == 6
    assert jobs in (None, len(set(writers)))


def test_an_array_task_requeues_itself_alone(slurm, tmp_path):
    endless = [*TINY, "--generations", ENDLESS, "--repeats", "2", "--out", "s"]
    job = slurm.submit(tmp_path, "--array=1-2", JOBS / "sweep-array.sbatch", *endless)
    first, last = tmp_path / "s" / "repeat=0.h5", tmp_path / "s" / "repeat=1.h5"
    wait_until(lambda: done(first) > 0 and done(last) > 0)
    slurm.interrupt_and_release(f"{job}_2")
    wait_until(lambda: len(read(last, "provenance/start")) == 2)
    assert slurm.states(f"{job}_1") == {"RUNNING"}
    assert len(read(first, "provenance/start")) == 1
    slurm.call("scancel", job)
    slurm.finish(job, tmp_path, "CANCELLED")


@pytest.mark.parametrize("layout", ["checkout", "prefix", "copied script"])
def test_the_scripts_find_the_binary_and_the_site_file(slurm, unbroken, tmp_path, layout):
    home, work = tmp_path / "a home", tmp_path / "work"
    binary = home / ("build" if layout == "checkout" else "bin") / "marevo"
    jobs = home / ("jobs" if layout == "checkout" else "share/marevo/jobs")
    shutil.copytree(JOBS, jobs)
    binary.parent.mkdir()
    work.mkdir()
    shutil.copy(BINARY, binary)
    with open(jobs / "site.sh", "a") as site:
        site.write("echo the site file was read\n")
    script, path = jobs / "evolve.sbatch", os.environ["PATH"]
    if layout == "copied script":
        script, path = shutil.copy(script, work / "mine.sh"), f"{binary.parent}:{path}"
    job = slurm.submit(work, script, *RUN, "--out", "run.h5", MAREVO=None, PATH=path)
    assert "the site file was read" in slurm.finish(job, work)
    assert_same_results(work / "run.h5", unbroken)


def test_a_bad_option_fails_the_job_once(slurm, tmp_path):
    job = slurm.submit(tmp_path, "-n2", JOBS / "sweep.sbatch", "--mu", "1,x", "--out", "s")
    assert slurm.finish(job, tmp_path, "FAILED").count("'x' is not a whole number") == 1


@pytest.mark.parametrize("mpi", ["none", "pmi2"])
def test_one_task_needs_no_mpi_flag(slurm, unbroken, tmp_path, mpi):
    slurm.call("srun", "-n1", f"--mpi={mpi}", BINARY, "evolve", *RUN, "--out", tmp_path / "run.h5")
    assert_same_results(tmp_path / "run.h5", unbroken)


@pytest.mark.parametrize("mpi", ["none", "pmi2"])
def test_tasks_that_mpi_cannot_see_are_refused(slurm, tmp_path, mpi):
    launch = ["srun", "-n2", f"--mpi={mpi}", BINARY, "evolve", *RUN, "--out", "run.h5"]
    refused = slurm.call(*launch, cwd=tmp_path, check=False)
    assert refused.returncode == 2, refused.stderr
    assert "SLURM started 2 tasks" in refused.stderr
    assert "--mpi=pmix" in refused.stderr
    assert "MAREVO_LAUNCHER" in refused.stderr
    assert not list(tmp_path.iterdir())


def program(path, text):
    path.write_text(f"#!/usr/bin/env bash\n{text}\n")
    path.chmod(0o755)
    return str(path)


def preloaded(folder, source):
    """Words for env, which put functions in place of MPI's own."""
    return [f"{name}={value}" for name, value in preloading(folder, source).items()]


DEAF_TO_PMIX = """
int MPI_Comm_size(MPI_Comm comm, int *size)
{
    return PMPI_Comm_size(getenv("OMPI_COMM_WORLD_SIZE") ? comm : MPI_COMM_SELF, size);
}
"""


def test_the_launcher_is_one_that_this_mpi_speaks(slurm, unbroken, tmp_path):
    """SLURM offers PMIx, but under it each rank is alone, as with MPICH."""
    deaf = shlex.join(["env", *preloaded(tmp_path, DEAF_TO_PMIX), str(BINARY)])
    binary = program(tmp_path / "marevo", f'exec {deaf} "$@"')
    refused = slurm.call("srun", "-n2", "--mpi=pmix", binary, "--check-launch", check=False)
    assert refused.returncode == 2
    assert "--mpi=pmi2" in refused.stderr
    assert "--mpi=pmix" not in refused.stderr

    out = tmp_path / "run.h5"
    job = slurm.submit(tmp_path, "-n2", JOBS / "evolve.sbatch", *RUN, "--out", out, MAREVO=binary)
    assert "MPI sees only one" not in slurm.finish(job, tmp_path)
    assert list(read(out, "provenance/ranks")) == [2]
    assert_same_results(out, unbroken)


SPEAKS_PMI_1 = """
#include <string.h>
int MPI_T_init_thread(int required, int *provided) { return MPI_SUCCESS; }
int MPI_T_cvar_get_index(const char *name, int *index) { return strncmp(name, "pmix_s1_", 8); }
int MPI_Init_thread(int *argc, char ***argv, int required, int *provided)
{
    setenv("PMIX_RANK", getenv("SLURM_PROCID"), 1);
    return PMPI_Init_thread(argc, argv, required, provided);
}
"""


def test_a_launch_that_shows_in_no_variable_is_left_to_mpi(slurm, unbroken, tmp_path):
    out = tmp_path / "run.h5"
    hidden = ["env", "-u", "PMIX_RANK", "-u", "OMPI_MCA_btl", *preloaded(tmp_path, SPEAKS_PMI_1)]
    slurm.call("srun", "-n2", "--mpi=pmix", *hidden, BINARY, "evolve", *RUN, "--out", out)
    assert list(read(out, "provenance/ranks")) == [2]
    assert_same_results(out, unbroken)


def run_of(kind, folder):
    """The words that end the job's line, and its run file."""
    if kind == "evolve":
        return ["--out", "run.h5"], folder / "run.h5"
    return ["--repeats", "1", "--out", "s"], folder / "s" / "repeat=0.h5"


@pytest.mark.parametrize("kind", ["evolve", "sweep"])
def test_a_job_that_finishes_no_generation_is_not_requeued(slurm, tmp_path, kind):
    words, out = run_of(kind, tmp_path)
    job = slurm.submit(tmp_path, "-n2", JOBS / f"{kind}.sbatch", *SLOW, *words)
    wait_until(out.exists)
    slurm.interrupt(job)
    assert "finished no generation within its time limit" in ending(slurm, job, tmp_path)
    assert done(out) == 0


def ending(slurm, job, folder):
    """The log of a job that must end with status 75, and not be requeued."""
    assert slurm.next_states(job) == {"FAILED"}
    assert "ExitCode=75:0" in slurm.call("scontrol", "show", "job", job).stdout
    return slurm.finish(job, folder, "FAILED")


@pytest.mark.parametrize("kind", ["evolve", "sweep"])
def test_a_preempted_job_is_requeued_even_with_no_generation(slurm, tmp_path, kind):
    words, out = run_of(kind, tmp_path)
    job = slurm.submit(tmp_path, "-n2", JOBS / f"{kind}.sbatch", *SLOW, *words)
    wait_until(out.exists)
    urgent = slurm.submit(tmp_path, "--partition=urgent", "--exclusive", "--wrap=true")
    assert slurm.next_states(job) == {"PENDING"}
    slurm.finish(urgent, tmp_path)
    assert "preempted; requeueing" in (tmp_path / f"slurm-{job}.out").read_text()
    if kind == "evolve":  # The next start must not count as preempted too.
        slurm.release(job)
        wait_until(lambda: len(read(out, "provenance/start")) == 2)
        slurm.interrupt(job)
        assert "finished no generation" in ending(slurm, job, tmp_path)
    else:
        slurm.call("scancel", job)


def test_a_clean_stop_is_requeued_though_srun_kills_the_other_ranks(slurm, tmp_path):
    # Rank 1 lingers, as one on a busy node does, until KillOnBadExit ends it.
    rank = program(tmp_path / "rank", 'trap "" USR1; "$@" || exit; exec sleep 600')
    srun = f'srun --mpi=pmix --kill-on-bad-exit=1 {rank} "$@"'
    launcher = program(
        tmp_path / "launcher",
        f"{srun} & trap 'kill -USR1 $!; trap : USR1' USR1; wait $!; trap '' USR1; wait $!\n"
        'status=$?; echo "srun gave $status"; exit $status',
    )
    words, out = run_of("sweep", tmp_path)
    script = [JOBS / "sweep.sbatch", *TINY, "--generations", ENDLESS, *words]
    job = slurm.submit(tmp_path, "-n2", *script, MAREVO_LAUNCHER=launcher)
    wait_until(lambda: done(out) > 0)
    slurm.interrupt(job)
    assert slurm.next_states(job) == {"PENDING"}
    slurm.call("scancel", job)
    assert re.search("srun gave (137|143)", slurm.finish(job, tmp_path, "CANCELLED"))


def test_a_signal_that_the_launcher_swallows_is_sent_again(slurm, tmp_path):
    launcher = program(
        tmp_path / "launcher",
        "trap 'swallowed=1' USR1; touch listening\n"
        'until [[ $swallowed ]]; do sleep 0.05; done; exec mpirun "$@"',
    )
    script = [JOBS / "evolve.sbatch", *SLOW, "--out", "run.h5"]
    job = slurm.submit(tmp_path, "-n2", *script, MAREVO_LAUNCHER=launcher)
    wait_until((tmp_path / "listening").exists)
    slurm.interrupt(job)
    assert "finished no generation" in ending(slurm, job, tmp_path)


def test_force_outlasts_a_restart_before_the_script_ran(slurm, unbroken, tmp_path):
    out = tmp_path / "run.h5"
    marevo("evolve", *TINY, "--seed", "8", "--generations", "1", "--out", out)
    site = program(tmp_path / "site.sh", "((SLURM_RESTART_COUNT)) || { touch held; sleep 600; }")
    script = [JOBS / "evolve.sbatch", *RUN, "--force", "--out", out]
    job = slurm.submit(tmp_path, *script, MAREVO_SITE=site)
    wait_until((tmp_path / "held").exists)
    slurm.call("scontrol", "requeue", job)
    slurm.release(job)
    slurm.finish(job, tmp_path)
    assert_same_results(out, unbroken)


def test_the_guard_holds_in_steps_and_jobs_of_an_interactive_shell(slurm, unbroken, tmp_path):
    """They inherit all the variables of `srun --pty bash`."""
    evolve = shlex.join([str(BINARY), "evolve", *RUN, "--out"])
    step = f"srun --overlap -n2 --mpi=none {evolve}"
    script = f"{evolve} typed.h5; {step} step.h5 2>step.log; sbatch -n2 --wrap '{step} job.h5' >id"
    shell = shlex.join(["srun", "-n2", "--mpi=none", "--pty", "bash", "-c", script])
    slurm.call("script", "-qec", shell, "/dev/null", cwd=tmp_path)
    assert_same_results(tmp_path / "typed.h5", unbroken)
    assert "SLURM started 2 tasks" in (tmp_path / "step.log").read_text()
    job = (tmp_path / "id").read_text().split()[-1]
    assert "SLURM started 2 tasks" in slurm.finish(job, tmp_path, "FAILED")
    assert [path.name for path in tmp_path.glob("*.h5")] == ["typed.h5"]


@pytest.mark.parametrize(("launcher", "expected"), [("srun", "2"), ("mpirun", "unset")])
def test_only_srun_is_told_the_cores_of_a_task(slurm, tmp_path, launcher, expected):
    mock = program(tmp_path / launcher, 'echo "cores: ${SRUN_CPUS_PER_TASK-unset}"')
    script = [JOBS / "evolve.sbatch", "--out", "run.h5"]
    job = slurm.submit(tmp_path, "-n1", "-c2", *script, MAREVO_LAUNCHER=mock)
    assert f"cores: {expected}" in slurm.finish(job, tmp_path)
