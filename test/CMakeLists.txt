# Only test/fuzz/run builds these, with the whole tree instrumented.
option(MAREVO_FUZZ "Link the fuzzing targets with libFuzzer" OFF)
foreach(name IN ITEMS rules reflex vocabulary table options seeds cells dialogue level legend source judge)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL fuzz/${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE marevo_cli)
  if(MAREVO_FUZZ)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  endif()
endforeach()

# The tests build the examples against an installation. This tells clang-tidy how to read them.
file(GLOB examples CONFIGURE_DEPENDS ../examples/*/*.c)
add_library(examples OBJECT EXCLUDE_FROM_ALL ${examples})
target_link_libraries(examples PRIVATE libmarevo_mpi)

# Each unit/test_*.c is one cmocka program; the other files there are shared by all of them.
find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(NOT CMOCKA_INCLUDE_DIR OR NOT CMOCKA_LIBRARY)
  message(STATUS "cmocka was not found, so there are no unit tests")
  return()
endif()

file(GLOB programs CONFIGURE_DEPENDS unit/test_*.c)
file(GLOB support CONFIGURE_DEPENDS unit/*.c)
list(FILTER support EXCLUDE REGEX "/test_[^/]*$")

# Linked statically, each program would have the linker optimise all the layers again.
get_property(objects GLOBAL PROPERTY marevo_objects)
add_library(layers SHARED EXCLUDE_FROM_ALL ${objects})
target_link_libraries(layers PUBLIC marevo_cli)

add_custom_target(unit_tests)
foreach(source IN LISTS programs)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source} ${support})
  target_include_directories(${name} SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
  target_link_libraries(${name} PRIVATE layers ${CMOCKA_LIBRARY})
  add_dependencies(unit_tests ${name})
  add_test(NAME ${name} COMMAND ${name})
endforeach()
