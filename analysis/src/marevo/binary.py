"""Calling the marevo program. Reading results never needs it."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from marevo.errors import CommandError

PACKAGE = Path(__file__).resolve().parent
PACKAGED_PROGRAM = PACKAGE / "marevo-program"
# Under mpirun or srun, these would make the program take itself for one of the script's ranks.
LAUNCHER = re.compile(
    r"PMIX?_|OMPI_(?!ALLOW_RUN_AS_ROOT|MCA_(?:btl|pml|plm_rsh))|PRTE_LAUNCHED|HYDRA_|SLURM_STEP"
)


def find_binary() -> str:
    if named := os.environ.get("MAREVO"):
        if found := shutil.which(named):
            return found
        raise CommandError(f"MAREVO is set to {named}, which is not a program")
    checkout = PACKAGE.parent.parent.parent
    for place in ("marevo", PACKAGED_PROGRAM, checkout / "build" / "marevo"):
        if found := shutil.which(str(place)):
            return found
    raise CommandError("cannot find the marevo program: put it on the PATH, or name it in MAREVO")


def call(*arguments: object) -> str:
    """Runs ``marevo ARGUMENTS...`` in one process, with no shell, and returns its output.

    The program is the one named by MAREVO, else on the PATH, else in the checkout's build/.
    """
    done = subprocess.run(
        [find_binary(), *map(str, arguments)],
        env={name: text for name, text in os.environ.items() if not LAUNCHER.match(name)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode != 0:
        raise CommandError(f"{done.stderr.strip()} (exit status {done.returncode})".lstrip())
    return done.stdout


def main() -> None:
    """The command `marevo` that pip installs: the program, built without MPI."""
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it
    os.execv(PACKAGED_PROGRAM, ["marevo", *sys.argv[1:]])
