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

option(MAREVO_WITHOUT_MPI "Build a program that needs no MPI; libmarevo_mpi only if MPI is found" OFF)
if(MAREVO_WITHOUT_MPI)
  find_package(MPI COMPONENTS C)
else()
  find_package(MPI REQUIRED COMPONENTS C)
endif()
find_package(HDF5 1.10.7 REQUIRED COMPONENTS C HL)
find_package(GSL REQUIRED)
find_package(Threads REQUIRED)

include(cmake/layers.cmake)
foreach(layer IN ITEMS base parallel game level sensor planner genome play search study judge store config
                       replay run sweep api serve)
  add_subdirectory(src/${layer})
endforeach()
# Runs make evaluators, by a public call.
target_link_libraries(marevo_run PUBLIC marevo_api)
include(cmake/library.cmake)
if(MPI_C_FOUND)
  add_subdirectory(src/mpi)
  # It carries its own copy of the map, so that neither library exports anything private.
  marevo_library(marevo_mpi EXPORT_NAME mpi HEADERS ${mpi_header} LAYERS mpi)
  target_link_libraries(libmarevo_mpi PUBLIC libmarevo INTERFACE MPI::MPI_C)
  set_target_properties(libmarevo_mpi PROPERTIES BUILD_RPATH "$ORIGIN" INSTALL_RPATH "$ORIGIN")
endif()
add_subdirectory(src/cli)

add_executable(marevo src/cli/main.c)
target_link_libraries(marevo PRIVATE marevo_cli)
# A plug-in must look at the game through the program's own functions.
file(CONFIGURE OUTPUT plugin.exports CONTENT "{ mv_see_*; mv_observation_fail; };\n")
target_link_options(marevo PRIVATE LINKER:--dynamic-list=${PROJECT_BINARY_DIR}/plugin.exports)

if(MAREVO_WITHOUT_MPI)
  return()
endif()
include(cmake/manual.cmake)
include(cmake/install.cmake)

enable_testing()
add_subdirectory(test)
