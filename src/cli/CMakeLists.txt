# Arguments, printing, signals, and starting MPI. Only this folder owns the process.
marevo_layer(cli USES base level genome study store config run sweep mpi replay MPI)
target_link_libraries(marevo_cli PUBLIC marevo_api marevo_serve)

# These are written as anyone's program would be. So are the headers of this folder that they use.
marevo_check_includes(cli_public
  FILES commands/evolve.c commands/evaluate.c commands/learn.c commands/serve.c
        command.h job.h progress.h scores.h stop.h
  USES cli/command.h cli/job.h cli/progress.h cli/scores.h cli/stop.h)
add_dependencies(marevo_cli marevo_cli_public_includes)
