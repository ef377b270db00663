# The evaluator on a communicator, and the pool of jobs.
marevo_layer(mpi USES base level genome play MPI)
