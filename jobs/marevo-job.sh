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

# What SLURM offers says nothing of what this MPI speaks, so each offer is tried. A wrong one may hang.
find_launcher() {
    local binary=$1 offers type
    offers=$(srun --mpi=list 2>&1)
    for type in pmix '' pmi2 cray_shasta; do
        [[ $offers == *"$type"* ]] || continue
        if timeout --kill-after 10 60 srun ${type:+"--mpi=$type"} --kill-on-bad-exit=1 \
            "$binary" --check-launch &>/dev/null </dev/null; then
            echo srun ${type:+"--mpi=$type"}
            return
        fi
    done
    command -v mpirun >/dev/null && echo mpirun && return
    echo "marevo: srun cannot start this MPI's ranks, and there is no mpirun; set MAREVO_LAUNCHER" \
        "('srun $binary --check-launch' shows the fault)" >&2
    return 1
}

# In a GraceTime, SLURM signals the job's steps and not this script.
is_preempted() {
    SLURM_TIME_FORMAT=standard scontrol show job "$job" | grep ' PreemptTime=[0-9]' >/dev/null
}

requeue() {
    echo "marevo: $1; requeueing job $job" >&2
    scontrol requeue "$job" || echo "marevo: could not requeue; submit the same job to go on" >&2
}

# Runs its arguments to their end, and passes on a request to stop. USR1 is the signal that both srun
# and mpirun hand to the ranks and then wait.
run_until_stopped() {
    # In the background, since bash holds a trap back until a command in the foreground ends.
    "$@" &
    child=$!
    [[ -n $asked_to_stop$cancelled ]] || wait "$child"
    # Again and again, since Open MPI 4's mpirun drops a signal that comes before its ranks are up.
    local tenths=0
    while kill -0 "$child" 2>/dev/null; do
        ((++tenths % 20)) || kill -USR1 "$child" 2>/dev/null
        sleep 0.1
    done
    wait "$child"
}

# Runs marevo on all tasks, and exits with its status.
run_marevo() {
    local binary launcher child='' asked_to_stop='' cancelled='' status advanced=1 job=$SLURM_JOB_ID
    # An array's last task has the array's own job id, which would mean every task.
    [[ -z ${SLURM_ARRAY_JOB_ID:-} ]] || job=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID
    trap 'asked_to_stop=1; [[ -z $child ]] || kill -USR1 "$child" 2>/dev/null' USR1
    trap 'cancelled=1; [[ -z $child ]] || kill -USR1 "$child" 2>/dev/null' TERM INT
    if ((${SLURM_CPUS_PER_TASK:-1} > 1)); then
        # Open MPI would give a rank one core.
        export OMPI_MCA_hwloc_base_binding_policy=none PRTE_MCA_hwloc_default_binding_policy=none
    fi
    binary=$(find_marevo) || exit 2
    [[ -n ${MAREVO_LAUNCHER:-} ]] || MAREVO_LAUNCHER=$(find_launcher "$binary") || exit 2
    read -ra launcher <<<"$MAREVO_LAUNCHER"
    # Some releases of srun do not inherit the option. But mpirun starts a whole node's ranks as one
    # task of srun, which must not be held to one task's cores.
    unset SRUN_CPUS_PER_TASK
    if [[ ${launcher[0]##*/} == srun ]] && ((${SLURM_CPUS_PER_TASK:-1} > 1)); then
        export SRUN_CPUS_PER_TASK=$SLURM_CPUS_PER_TASK
    fi

    # Rank 0 writes its own status here. The launcher's may be that of a rank that it killed on its
    # way out: 137, with KillOnBadExit.
    MAREVO_JOB_REPORT=$(mktemp 2>/dev/null || mktemp -p /tmp) || exit 1
    export MAREVO_JOB_REPORT
    run_until_stopped "${launcher[@]}" "$binary" "$@"
    status=$?
    if [[ -s $MAREVO_JOB_REPORT ]]; then
        read -r status advanced <"$MAREVO_JOB_REPORT"
    elif [[ -n $asked_to_stop ]] && ((status == 128 + $(kill -l USR1))); then
        status=75 advanced=0 # the signal ended the launcher, or a rank that was not yet listening
    fi
    rm -f -- "$MAREVO_JOB_REPORT"

    [[ -z $cancelled && $status != 0 ]] || exit "$status"
    if is_preempted; then
        requeue preempted
    elif [[ -n $asked_to_stop ]] && ((status == 75 && advanced)); then
        requeue "time is nearly up"
    elif [[ -n $asked_to_stop ]] && ((status == 75)); then
        # SLURM's MaxBatchRequeue does not count the requeues that a job asks for.
        echo "marevo: job $job finished no generation within its time limit, so it is not requeued;" \
            "submit it again with more time or more tasks" >&2
    fi
    exit "$status"
}
