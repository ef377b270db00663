# The parallel map, and a sweep's jobs, on the ranks of a communicator. It knows no game.
marevo_layer(mpi USES base parallel MPI)
