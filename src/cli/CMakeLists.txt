# Arguments, printing, signals, and starting MPI. Only this folder owns the process.
if(MAREVO_WITHOUT_MPI)
  marevo_layer(cli USES base genome store config WITHOUT launch.c)
else()
  marevo_layer(cli USES base genome store config MPI WITHOUT launch_alone.c)
  target_link_libraries(marevo_cli PUBLIC marevo_mpi)
endif()
target_link_libraries(marevo_cli PUBLIC marevo_api marevo_serve)

# The commands are written as anyone's program would be. So are the headers here that they use.
file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} commands/*.c)
marevo_check_includes(cli_public
  FILES ${commands} command.h job.h job.c progress.h scores.h stop.h
  USES cli/command.h cli/job.h cli/progress.h cli/scores.h cli/stop.h)
add_dependencies(marevo_cli marevo_cli_public_includes)
