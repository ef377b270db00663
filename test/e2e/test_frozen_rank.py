"""A rank that stops answering is reported, and does not keep a job from ending."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

from harness import marevo
from run_files import ENDLESS, TINY, assert_same_rows, done, rank_pids, running, wait_until

RUN = [*TINY, "--seed", 1, "--generations", 100 * ENDLESS]


def freeze_and_stop(folder, command, stop, pause=0):
    """Returns the run file, what was printed, and the seconds from the stop to the end."""
    folder.mkdir()
    out = folder / ("repeat=0.h5" if command == "sweep" else "run.h5")
    options = [
        "--out",
        folder if command == "sweep" else out,
        "--max-time",
        6 if stop == 0 else 900,
    ]
    began = time.monotonic()
    with running(command, *RUN, *options, ranks=3) as job:
        wait_until(lambda: done(out) > 0)
        ranks = rank_pids(job)
        os.kill(ranks[2], signal.SIGSTOP)
        time.sleep(pause)
        if stop:
            os.kill(ranks[0], stop)
        stopped = time.monotonic() if stop else began + 6
        errors = job.communicate(timeout=90)[1]
    assert job.returncode == 75, errors
    return out, errors, time.monotonic() - stopped


def test_a_stop_ends_the_job_with_its_run_saved(tmp_path):
    cases = [("evolve", signal.SIGUSR1, 22), ("evolve", 0), ("sweep", signal.SIGUSR1)]
    with ThreadPoolExecutor() as pool:  # they mostly wait
        jobs = [pool.submit(freeze_and_stop, tmp_path / str(i), *c) for i, c in enumerate(cases)]
    for out, errors, seconds in (job.result() for job in jobs):
        assert seconds < 30
        assert "stopped with" in errors
        assert done(out) > 0
    out, errors, _ = jobs[0].result()
    assert "no word from" in errors
    assert f"stopped with {done(out)} of" in errors
    marevo("evolve", *RUN[:-1], done(out), "--out", tmp_path / "unbroken.h5")
    assert assert_same_rows(out, tmp_path / "unbroken.h5") == done(out)
