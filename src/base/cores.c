#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "base/cores.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/util.h"

#define CGROUPS "/sys/fs/cgroup"

bool mv_has_launcher(void)
{
    return getenv("OMPI_COMM_WORLD_SIZE") || getenv("PMIX_RANK") || getenv("PMI_RANK") ||
           getenv("ALPS_APP_PE");
}

static void read_line(const char *folder, const char *name, char *line, int size)
{
    char path[PATH_MAX + 64];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    const size_t length = file ? fread(line, 1, (size_t)size - 1, file) : 0;
    for (size_t i = 0; i < length; i++)
        line[i] = line[i] ? line[i] : ' ';
    line[length] = '\0';
    if (file)
        fclose(file);
}

/* A command in `srun --pty bash`, or in a batch script, is not a task. Variables cannot tell, since
 * every step and job that is started from there inherits them. So this looks at SLURM's own task.
 */
static bool is_in_a_shell(void)
{
    const char *task = getenv("SLURM_TASK_PID");
    if (!task || strtol(task, NULL, 10) == getpid())
        return false;
    char folder[32], path[48], text[PATH_MAX] = "";
    snprintf(folder, sizeof folder, "/proc/%.20s", task);
    snprintf(path, sizeof path, "%s/fd/0", folder);
    if (readlink(path, text, sizeof text - 1) > 0 && strstr(text, "/dev/pts/"))
        return true;
    read_line(folder, "cmdline", text, sizeof text);
    return strstr(text, "/slurm_script ");
}

/* mpirun uses srun for its daemons, whose ranks inherit these variables. */
long mv_tasks_of_srun(void)
{
    const char *tasks = getenv("SLURM_STEP_NUM_TASKS");
    const bool by_mpirun = getenv("OMPI_COMM_WORLD_SIZE") || getenv("MPI_LOCALNRANKS");
    return tasks && !by_mpirun && !is_in_a_shell() ? strtol(tasks, NULL, 10) : 0;
}

static int count_in(const char *variable, int otherwise)
{
    const char *text = getenv(variable);
    const long count = text ? strtol(text, NULL, 10) : 0;
    return count > 0 && count < INT_MAX ? (int)count : otherwise;
}

/* The least that a control group, or any above it, allows. The path is cut up. */
static int cores_of_group(char *path)
{
    int cores = INT_MAX;
    for (char *slash; (slash = strrchr(path, '/')) && strlen(path) >= strlen(CGROUPS);
         *slash = '\0') {
        char line[64], *rest;
        read_line(path, "cpu.max", line, sizeof line);
        if (!*line) { /* version 1 has a file for each number */
            read_line(path, "cpu.cfs_quota_us", line, sizeof line / 2);
            read_line(path, "cpu.cfs_period_us", strchr(line, '\0'), sizeof line / 2);
        }
        const long quota = strtol(line, &rest, 10), period = strtol(rest, NULL, 10);
        if (quota > 0 && period > 0 && (quota + period - 1) / period < cores)
            cores = (int)((quota + period - 1) / period);
    }
    return cores;
}

/* A container or a job may see every core, but be given the time of a few. */
static int cores_in_quota(void)
{
    char groups[4 * PATH_MAX], path[PATH_MAX] = CGROUPS, *rest;
    int cores = cores_of_group(path);
    read_line("/proc/self", "cgroup", groups, sizeof groups);
    /* Each line is "number:controllers:path", with no controllers in version 2. */
    for (char *line = strtok_r(groups, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        strsep(&line, ":");
        const char *controllers = strsep(&line, ":");
        if (!line || (*controllers && !strstr(controllers, "cpu")))
            continue;
        snprintf(path, sizeof path, CGROUPS "/%s%s", controllers, line);
        cores = mv_min(cores, cores_of_group(path));
    }
    return cores;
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
