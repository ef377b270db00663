# shellcheck shell=bash
# Your cluster's settings. Every job script reads this file before it starts marevo.
# Settings for sbatch itself go on its command line, or in SBATCH_ACCOUNT, SBATCH_PARTITION and
# SBATCH_TIMELIMIT in your shell's profile.

# The modules that marevo was built with:
# module load gcc openmpi hdf5 gsl

# What starts the ranks. Left unset, it is the first srun that this MPI works with, or else mpirun.
# MAREVO_LAUNCHER="srun --mpi=pmi2"

# The binary, if it is not in build/, in the installation's bin/ or on the PATH:
# MAREVO=$HOME/opt/marevo/bin/marevo

# Only if marevo says that the file system gives no locks (see docs/cluster.md):
# export MAREVO_LOCKS=off
