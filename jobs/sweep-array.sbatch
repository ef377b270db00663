#!/usr/bin/env bash
# A sweep as an array of any size, each task taking its share of the runs. Before the time limit a
# task stops, requeues itself and goes on.
#
#   sbatch --array=1-30 -t 4:00:00 jobs/sweep-array.sbatch --mu 1,5,10 --repeats 10 --out mu-sweep
#
#SBATCH --job-name=marevo-sweep
#SBATCH --array=1-10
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

# In a list such as --array=1,2,7 a task cannot know its place. Each then takes the next run that
# no other is writing.
count=${SLURM_ARRAY_TASK_COUNT:-1}
step=${SLURM_ARRAY_TASK_STEP:-1}
offset=$((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN))
if ((SLURM_ARRAY_TASK_MAX - SLURM_ARRAY_TASK_MIN == (count - 1) * step && offset % step == 0)); then
    set -- --share "$((offset / step + 1))/$count" "$@"
elif [[ ${MAREVO_LOCKS:-} == off ]]; then
    echo "marevo: with MAREVO_LOCKS=off, --array must be one range, such as 1-30" >&2
    exit 2
fi
run_marevo sweep "$@"
