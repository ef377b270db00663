# marevo::marevo, and with find_package(marevo COMPONENTS mpi) also marevo::mpi.
include(${CMAKE_CURRENT_LIST_DIR}/marevo.cmake)
if(marevo_FIND_COMPONENTS MATCHES mpi)
  include(CMakeFindDependencyMacro)
  find_dependency(MPI COMPONENTS C)
  include(${CMAKE_CURRENT_LIST_DIR}/mpi.cmake)
endif()
