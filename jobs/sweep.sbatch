#!/usr/bin/env bash
# A sweep as one MPI job. Before the time limit it stops, requeues itself and goes on.
#
#   sbatch -n 64 -t 4:00:00 jobs/sweep.sbatch --mu 1,5,10 --repeats 10 --out mu-sweep
#
#SBATCH --job-name=marevo-sweep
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

run_marevo sweep "$@"
