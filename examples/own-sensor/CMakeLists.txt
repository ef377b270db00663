cmake_minimum_required(VERSION 3.18)
project(own_sensor C)

find_package(marevo REQUIRED)
add_library(own-sensor MODULE own_sensor.c)
set_target_properties(own-sensor PROPERTIES PREFIX "")
target_link_libraries(own-sensor PRIVATE marevo::marevo)
