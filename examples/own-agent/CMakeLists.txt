cmake_minimum_required(VERSION 3.18)
project(own_agent C)

find_package(marevo 0.1 REQUIRED)
add_executable(own-agent own_agent.c)
target_link_libraries(own-agent PRIVATE marevo::marevo)
