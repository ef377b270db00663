cmake_minimum_required(VERSION 3.18)
project(marevo VERSION 0.1.0 LANGUAGES C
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

find_package(MPI REQUIRED COMPONENTS C)
find_package(HDF5 1.10.7 REQUIRED COMPONENTS C HL)
find_package(GSL REQUIRED)
find_package(Threads REQUIRED)

include(cmake/layers.cmake)
foreach(layer IN ITEMS base game level sensor planner genome play search study store config api run
                       sweep mpi replay serve cli)
  add_subdirectory(src/${layer})
endforeach()

add_executable(marevo src/cli/main.c)
target_link_libraries(marevo PRIVATE marevo_cli)
# A plug-in must look at the game through the program's own functions.
file(CONFIGURE OUTPUT plugin.exports CONTENT "{ mv_see_*; mv_observation_fail; };\n")
target_link_options(marevo PRIVATE LINKER:--dynamic-list=${PROJECT_BINARY_DIR}/plugin.exports)

include(cmake/library.cmake)
include(cmake/manual.cmake)
include(cmake/install.cmake)

enable_testing()
add_subdirectory(test)
