# shellcheck shell=bash
# What the job scripts share. Your own settings go in site.sh.

jobs_folder=$(dirname -- "${BASH_SOURCE[0]}")
# shellcheck source=SCRIPTDIR/site.sh
source "${MAREVO_SITE:-$jobs_folder/site.sh}" || exit 2

find_marevo() {
    local candidate
    if [[ -n ${MAREVO:-} ]]; then
        command -v -- "$MAREVO" && return
        echo "marevo: MAREVO is '$MAREVO', which is not a program" >&2
        return 1
    fi
    for candidate in "$jobs_folder/../build/marevo" build/marevo "$jobs_folder/../../../bin/marevo"; do
        [[ -f $candidate && -x $candidate ]] && realpath -- "$candidate" && return
    done
    command -v marevo && return
    echo "marevo: the binary is not in build/ or on the PATH; build it, or set MAREVO" >&2
    return 1
}

default_launcher() {
    if srun --mpi=list 2>&1 | grep pmix >/dev/null; then
        echo srun --mpi=pmix
    else
        echo mpirun
    fi
}

# An array's last task has the array's own job id, which would requeue every task.
requeue() {
    local job=$SLURM_JOB_ID
    [[ -z ${SLURM_ARRAY_JOB_ID:-} ]] || job=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID
    echo "marevo: time is nearly up; requeueing job $job" >&2
    scontrol requeue "$job" || echo "marevo: could not requeue; submit the same job to go on" >&2
}

# Runs marevo on all tasks, and exits with its status.
run_marevo() {
    local binary launcher child='' asked_to_stop='' cancelled='' interrupted status
    binary=$(find_marevo) || exit 2
    read -ra launcher <<<"${MAREVO_LAUNCHER:-$(default_launcher)}"
    if ((${SLURM_CPUS_PER_TASK:-1} > 1)); then
        # Some releases of srun do not inherit the option, and Open MPI would give a rank one core.
        export SRUN_CPUS_PER_TASK=$SLURM_CPUS_PER_TASK
        export OMPI_MCA_hwloc_base_binding_policy=none PRTE_MCA_hwloc_default_binding_policy=none
    fi

    # A signal to the script reaches the ranks only if the launcher runs in the background and is
    # sent it. USR1 is the one that both srun and mpirun pass on and then wait.
    trap 'asked_to_stop=1 interrupted=1; [[ -z $child ]] || kill -USR1 "$child" 2>/dev/null' USR1
    trap 'cancelled=1 interrupted=1; [[ -z $child ]] || kill -USR1 "$child" 2>/dev/null' TERM INT
    "${launcher[@]}" "$binary" "$@" &
    child=$!
    [[ -z $asked_to_stop$cancelled ]] || kill -USR1 "$child"
    while true; do
        interrupted=''
        wait "$child"
        status=$?
        [[ -n $interrupted ]] || break
    done

    # The signal may also come so early that it ends the launcher, or a rank that is not yet listening.
    if [[ -n $asked_to_stop && -z $cancelled ]] && ((status == 75 || status == 128 + $(kill -l USR1))); then
        requeue
    fi
    exit "$status"
}
