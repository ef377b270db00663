#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "base/cores.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/util.h"

bool mv_has_launcher(void)
{
    return getenv("OMPI_COMM_WORLD_SIZE") || getenv("PMIX_RANK") || getenv("PMI_RANK") ||
           getenv("ALPS_APP_PE");
}

/* mpirun uses srun for its daemons, whose ranks inherit these variables. */
long mv_tasks_of_srun(void)
{
    const char *tasks = getenv("SLURM_STEP_NUM_TASKS");
    const bool by_mpirun = getenv("OMPI_COMM_WORLD_SIZE") || getenv("MPI_LOCALNRANKS");
    /* A command typed into `srun --pty bash` is not one of the tasks. */
    return tasks && !by_mpirun && !getenv("SLURM_PTY_PORT") ? strtol(tasks, NULL, 10) : 0;
}

static int count_in(const char *variable, int otherwise)
{
    const char *text = getenv(variable);
    const long count = text ? strtol(text, NULL, 10) : 0;
    return count > 0 && count < INT_MAX ? (int)count : otherwise;
}

/* A container may see every core, but be given the time of a few. */
static int cores_in_quota(void)
{
    char line[64] = "", *rest;
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    if (!file)
        return INT_MAX;
    const long quota = strtol(fgets(line, sizeof line, file) ? line : "max", &rest, 10);
    const long period = strtol(rest, NULL, 10);
    fclose(file);
    return quota > 0 && period > 0 ? (int)((quota + period - 1) / period) : INT_MAX;
}

int mv_default_threads(bool has_other_ranks)
{
    if (has_other_ranks || mv_has_launcher() || mv_tasks_of_srun() > 0)
        return count_in("SLURM_CPUS_PER_TASK", 1);
    cpu_set_t allowed;
    const int cores =
        sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : CPU_SETSIZE;
    return mv_min(mv_min(cores, cores_in_quota()), count_in("SLURM_CPUS_ON_NODE", INT_MAX));
}
