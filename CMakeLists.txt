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

# A layer is a folder of src/. It sees the headers of the libraries named here and no others.
function(marevo_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "src/${name}/*.c")
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(marevo_${name} STATIC ${sources})
  target_include_directories(marevo_${name} PUBLIC include src)
  target_link_libraries(marevo_${name} ${ARGN})
endfunction()

marevo_layer(base PUBLIC m)
marevo_layer(game PUBLIC marevo_base)
marevo_layer(agent PUBLIC marevo_game)
marevo_layer(evolve PUBLIC marevo_agent GSL::gsl)
target_compile_definitions(marevo_evolve PRIVATE HAVE_INLINE) # GSL's switch
marevo_layer(cluster PUBLIC marevo_evolve PRIVATE MPI::MPI_C)
marevo_layer(store PUBLIC marevo_evolve PRIVATE ${HDF5_C_HL_LIBRARIES} ${HDF5_C_LIBRARIES})
target_include_directories(marevo_store SYSTEM PRIVATE ${HDF5_C_INCLUDE_DIRS})
marevo_layer(cli PUBLIC marevo_cluster marevo_store)

include(cmake/replay.cmake)
include(cmake/serve.cmake)
include(cmake/version.cmake)

add_executable(marevo src/cli/main.c)
target_link_libraries(marevo PRIVATE marevo_cli)

include(cmake/library.cmake)
include(cmake/manual.cmake)
include(cmake/install.cmake)

enable_testing()
add_subdirectory(test)
