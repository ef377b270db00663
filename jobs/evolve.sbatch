#!/usr/bin/env bash
# One run, on all tasks. Before the time limit it stops, requeues itself and goes on.
#
#   sbatch -n 64 -t 4:00:00 jobs/evolve.sbatch --genome v2 --out run.h5
#
#SBATCH --job-name=marevo-evolve
#SBATCH --signal=B:USR1@60
#SBATCH --requeue
#SBATCH --open-mode=append

# SLURM runs a copy of this script, so the files beside the original have to be looked for.
submitted=$(scontrol show job "${SLURM_JOB_ID:?submit this script with sbatch}" | sed -n 's/^ *Command=//p')
submitted=${submitted%%.sbatch*}
binary=$(realpath -qe -- "$(command -v -- "${MAREVO:-marevo}")")
for folder in "${submitted%/*}" "${binary%/*}"/../{share/marevo/jobs,jobs} jobs ""; do
    [[ -r $folder/marevo-job.sh ]] && break
done
# shellcheck source=SCRIPTDIR/marevo-job.sh
source "${folder:?marevo-job.sh is neither beside this script nor installed with marevo}/marevo-job.sh"

# --force holds once, or a requeued job would throw its own work away. But SLURM also counts restarts
# before which this script never ran, so after one, marevo looks in the run file for whose work it is.
unset MAREVO_FORCING_JOB
start=--resume
arguments=()
for word; do
    if [[ $word != --force ]]; then
        arguments+=("$word")
    elif ((${SLURM_RESTART_COUNT:-0} == 0)); then
        start=--force
    else
        export MAREVO_FORCING_JOB=$SLURM_JOB_ID
    fi
done
run_marevo evolve "$start" "${arguments[@]}"
