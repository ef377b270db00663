cmake_minimum_required(VERSION 3.18)
project(marevo VERSION 0.3.0 LANGUAGES C
        DESCRIPTION "Evolves readable rule sets that play the Mario AI benchmark")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug or RelWithDebInfo" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(GNUInstallDirs)
include(cmake/flags.cmake)

option(MAREVO_LIBRARY_ONLY "Build just libmarevo, which needs no MPI" OFF)
if(NOT MAREVO_LIBRARY_ONLY)
  find_package(MPI REQUIRED COMPONENTS C)
endif()
find_package(HDF5 1.10.7 REQUIRED COMPONENTS C HL)
find_package(GSL REQUIRED)
find_package(Threads REQUIRED)

include(cmake/layers.cmake)
foreach(layer IN ITEMS base game level sensor planner genome play search study store config replay
                       api run serve)
  add_subdirectory(src/${layer})
endforeach()
include(cmake/library.cmake)
if(MAREVO_LIBRARY_ONLY)
  return()
endif()

foreach(layer IN ITEMS sweep mpi cli)
  add_subdirectory(src/${layer})
endforeach()
# This one carries its own copy of the code that plays, so that neither exports anything private.
marevo_library(marevo_mpi EXPORT_NAME mpi HEADERS ${mpi_header} LAYERS mpi)
target_link_libraries(libmarevo_mpi INTERFACE libmarevo MPI::MPI_C)

add_executable(marevo src/cli/main.c)
target_link_libraries(marevo PRIVATE marevo_cli)
# A plug-in must look at the game through the program's own functions.
file(CONFIGURE OUTPUT plugin.exports CONTENT "{ mv_see_*; mv_observation_fail; };\n")
target_link_options(marevo PRIVATE LINKER:--dynamic-list=${PROJECT_BINARY_DIR}/plugin.exports)

include(cmake/manual.cmake)
include(cmake/install.cmake)

enable_testing()
add_subdirectory(test)
