cmake_minimum_required(VERSION 3.18)
project(step_env C)

find_package(marevo REQUIRED)
add_executable(step-env step_env.c)
target_link_libraries(step-env PRIVATE marevo::marevo)
