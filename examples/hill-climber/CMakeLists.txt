cmake_minimum_required(VERSION 3.18)
project(hill_climber C)

find_package(marevo REQUIRED COMPONENTS mpi)
add_executable(hill-climber hill_climber.c)
target_link_libraries(hill-climber PRIVATE marevo::mpi)
