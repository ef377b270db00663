"""A real one-node SLURM, which test/local-slurm starts."""

import os
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from harness import BINARY, ROOT, environment
from run_files import unavailable, wait_until

UNDER_WAY = {"CONFIGURING", "RUNNING", "SIGNALING", "REQUEUED", "COMPLETING"}


class Slurm:
    def __init__(self, configuration):
        self.variables = environment(SLURM_CONF=str(configuration), MAREVO=str(BINARY))

    def call(self, *words, cwd=None, check=True, **variables):
        merged = {name: value for name, value in (self.variables | variables).items() if value}
        return subprocess.run(
            list(map(str, words)),
            env=merged,
            cwd=cwd,
            capture_output=True,
            text=True,
            timeout=120,
            check=check,
        )

    def submit(self, folder, *words, **variables):
        return self.call("sbatch", "--parsable", *words, cwd=folder, **variables).stdout.strip()

    def states(self, job):
        return set(self.call("squeue", "-h", "-t", "all", "-j", job, "-o", "%T").stdout.split())

    def finish(self, job, folder, expected="COMPLETED"):
        """Waits for the job's end, and returns its log."""
        busy = UNDER_WAY | {"PENDING"}
        wait_until(lambda: not self.states(job) & busy, seconds=180, pause=0.1)
        log = "".join(path.read_text() for path in folder.glob(f"slurm-{job}*.out"))
        assert self.states(job) == {expected}, log
        return log

    def interrupt_and_release(self, job):
        """Sends what SLURM sends before the time limit, and cuts the requeued job's wait short."""
        self.interrupt(job)
        self.release(job)

    def interrupt(self, job):
        self.call("scancel", "--batch", "--signal=USR1", job)

    def next_states(self, job):
        """Where a running job goes. It is asked only once there, since it may move on."""
        return wait_until(lambda: not (now := self.states(job)) & UNDER_WAY and now, pause=0.1)

    def release(self, job):
        assert self.next_states(job) == {"PENDING"}
        time.sleep(2)  # slurmd refuses a start in the very second of the job's last end
        self.call("scontrol", "update", f"JobId={job}", "StartTime=now")


def free_port_pair():
    while True:
        with socket.socket() as first, socket.socket() as second:
            first.bind(("127.0.0.1", 0))
            port = first.getsockname()[1]
            try:
                second.bind(("127.0.0.1", port + 1))
            except (OSError, OverflowError):
                continue
            return port


@pytest.fixture(scope="module")
def slurm():
    # Not under pytest's own folder, which is closed to others: munged would refuse it.
    with tempfile.TemporaryDirectory(prefix="slurm-", dir="/tmp") as folder:
        tool = ROOT / "test" / "local-slurm"
        variables = {**os.environ, "LOCAL_SLURM_PORT": str(free_port_pair())}
        started = subprocess.run(
            [tool, "start", folder], env=variables, capture_output=True, text=True, check=False
        )
        if started.returncode != 0:
            unavailable(f"SLURM cannot run here: {started.stderr.strip()}")
        try:
            yield Slurm(Path(folder) / "slurm.conf")
        finally:
            subprocess.run([tool, "stop", folder], check=True)
