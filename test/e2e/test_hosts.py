"""Two hosts, as two network namespaces with names of their own, joined by a veth pair."""

import subprocess

import pytest
from harness import BINARY, ROOT, SMALL_SUITE, environment, marevo
from run_files import TINY, assert_same_results, manifest, read, unavailable

# It runs as the first host, in namespaces that end with it.
JOIN_HOSTS = """
set -e
PATH=$PATH:/usr/sbin:/sbin
hostname first
unshare --net --uts sleep infinity &
export SECOND_HOST=$!
trap 'kill $SECOND_HOST' EXIT
until [[ $(</proc/$SECOND_HOST/comm) == sleep ]]; do sleep 0.01; done
ip link add name wire type veth peer name wire netns $SECOND_HOST
up='ip link set lo up; ip address add $1/24 dev wire; ip link set wire up'
sh -ec "$up" - 10.77.0.1
nsenter --target $SECOND_HOST --net --uts sh -ec "hostname second; $up" - 10.77.0.2
"$@"
"""

SSH = """#!/bin/sh
shift
# The folder in FIRST_HOST_ONLY is empty there.
hide='mount -t tmpfs none "$FIRST_HOST_ONLY" && exec sh -c "$0"'
exec nsenter --target "$SECOND_HOST" --net --uts unshare --mount sh -c "$hide" "$*"
"""


@pytest.fixture
def on_two_hosts(tmp_path):
    start = ["unshare", "--map-root-user", "--net", "--uts", "bash", "-c", JOIN_HOSTS, "-"]
    trial = subprocess.run([*start, "true"], capture_output=True, text=True, check=False)
    if trial.returncode:
        unavailable(f"no network namespaces can be made here: {trial.stderr.strip()}")
    agent = tmp_path / "reach-second-host"
    agent.write_text(SSH)
    agent.chmod(0o755)
    (tmp_path / "private").mkdir()
    variables = environment(
        FIRST_HOST_ONLY=str(tmp_path / "private"),
        OMPI_MCA_plm_rsh_agent=str(agent),
        PRTE_MCA_plm_ssh_agent=str(agent),
        OMPI_MCA_btl="self,tcp",
        TMPDIR=str(tmp_path),
    )

    def run(*arguments, program=BINARY):
        hosts = ["--host", "10.77.0.1:2,10.77.0.2:2", "--map-by", "node", "--bind-to", "none"]
        launch = ["mpirun", *hosts, "-n", "4", program]
        finished = subprocess.run(
            [*start, *launch, *map(str, arguments)],
            env=variables,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )
        assert finished.returncode == 0, finished.stderr
        return finished.stdout

    return run


def test_a_run_on_two_hosts_equals_one_on_one(on_two_hosts, tmp_path):
    arguments = ["evolve", *TINY, "--seed", 5, "--generations", 30, "--out"]
    on_two_hosts(*arguments, tmp_path / "two.h5")
    marevo(*arguments, tmp_path / "one.h5")
    assert list(read(tmp_path / "two.h5", "provenance/hosts")) == [b"first,second"]
    assert_same_results(tmp_path / "two.h5", tmp_path / "one.h5")


def test_the_second_host_needs_none_of_the_files(on_two_hosts, tmp_path):
    private = tmp_path / "private"
    (private / "words.txt").write_text(marevo("sensors").stdout)
    (private / "seeds.txt").write_text("101\n205\n307\n")
    (private / "start.rules").write_text((ROOT / "data" / "champion-reflex.rules").read_text())
    (private / "run.conf").write_text(f"seed = 5\nsteps = 300000\ngenome = {private}/words.txt\n")
    seen = on_two_hosts("-c", f"echo $(hostname) $(ls {private} | wc -l)", program="sh")
    assert set(seen.splitlines()) == {"first 4", "second 0"}

    arguments = ["evolve", *SMALL_SUITE, "--config", private / "run.conf"]
    arguments += ["--start-from", private / "start.rules", "--level-seeds", private / "seeds.txt"]
    on_two_hosts(*arguments, "--out", private / "two.h5")
    marevo(*arguments, "--out", private / "one.h5")
    assert list(read(private / "two.h5", "provenance/hosts")) == [b"first,second"]
    assert_same_results(private / "two.h5", private / "one.h5")


def test_a_sweep_on_two_hosts_equals_one_on_one(on_two_hosts, tmp_path):
    arguments = ["sweep", *TINY, "--seed", 5, "--generations", "2,30", "--repeats", 3, "--out"]
    one, two = tmp_path / "one", tmp_path / "two"
    on_two_hosts(*arguments, two)
    marevo(*arguments, one)
    files = [row["file"] for row in manifest(one)]
    assert {read(two / file, "provenance/hosts")[0] for file in files} == {b"first", b"second"}
    for file in files:
        assert_same_results(two / file, one / file)
