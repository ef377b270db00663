"""Running the real binary, alone or under mpirun."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
AGENTS = ROOT / "test" / "recordings" / "agents"
BINARY = Path(os.environ.get("MAREVO", ROOT / "build" / "marevo")).resolve()

# Open MPI 4 and 5 as root, past the core count, and off the network.
MPI_ENVIRONMENT = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_hwloc_base_binding_policy": "none",
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
    "OMPI_MCA_mpi_yield_when_idle": "1",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
}

# A suite on which a whole run, with its validation and test, takes a fraction of a second.
SMALL_SUITE = ["--length", "100", "--difficulties", "1,5", "--types", "0"]


def command(*arguments, ranks=None):
    launcher = [] if ranks is None else ["mpirun", "-n", str(ranks)]
    return [*launcher, str(BINARY), *map(str, arguments)]


def environment(**extra):
    return {**os.environ, **MPI_ENVIRONMENT, **extra}


def marevo(*arguments, ranks=None, status=0, timeout=300, **options):
    """Runs a command to its end, and checks its exit status unless that is None."""
    options.setdefault("env", environment())
    done = subprocess.run(
        command(*arguments, ranks=ranks),
        capture_output=True,
        text=True,
        timeout=timeout,
        check=False,
        **options,
    )
    assert status in (None, done.returncode), done.stderr
    return done


def preloading(folder, source):
    """Variables that put these functions in place of MPI's or the C library's own."""
    mock = folder / "mock.so"
    line = ["mpicc", "-shared", "-fPIC", "-D_GNU_SOURCE", "-xc", "-", "-o", mock]
    source = f"#include <mpi.h>\n#include <stdlib.h>\n{source}"
    subprocess.run(line, input=source, text=True, check=True)
    return {"ASAN_OPTIONS": "detect_leaks=0:verify_asan_link_order=0", "LD_PRELOAD": str(mock)}
