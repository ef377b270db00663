cmake_minimum_required(VERSION 3.18)
project(own_genome C)

find_package(marevo REQUIRED)
add_library(tree MODULE tree.c)
set_target_properties(tree PROPERTIES PREFIX "")
target_link_libraries(tree PRIVATE marevo::marevo)
