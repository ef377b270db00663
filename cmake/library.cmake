# A shared library that exports what the given public headers declare, and no more.
function(marevo_library name)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" "EXPORT_NAME" "HEADERS;LAYERS")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${_HEADERS})
  set(functions "")
  foreach(header IN LISTS _HEADERS)
    file(READ ${header} text)
    string(REGEX MATCHALL "\n[a-z][^\n(]*[ *]mv_[a-z0-9_]+\\(" declarations "${text}")
    list(FILTER declarations EXCLUDE REGEX "typedef")
    list(TRANSFORM declarations REPLACE ".*[ *](mv_[a-z0-9_]+)\\($" "\\1")
    list(APPEND functions ${declarations})
  endforeach()
  set(export_list ${PROJECT_BINARY_DIR}/lib${name}.map)
  file(CONFIGURE OUTPUT ${export_list} CONTENT "{ global: @functions@; local: *; };\n" @ONLY)

  # It has no code of its own: the linker takes each function from its layer.
  add_library(lib${name} SHARED ${_HEADERS})
  list(TRANSFORM _LAYERS PREPEND marevo_)
  target_link_libraries(lib${name} PRIVATE ${_LAYERS})
  list(TRANSFORM functions PREPEND LINKER:--undefined=)
  target_link_options(lib${name} PRIVATE ${functions} LINKER:--version-script=${export_list})
  # Clang leaves the sanitizers' own functions for the program to supply.
  if(NOT MAREVO_SANITIZE AND NOT MAREVO_SANITIZE_THREADS)
    target_link_options(lib${name} PRIVATE LINKER:--no-undefined)
  endif()
  target_include_directories(lib${name} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(lib${name} PROPERTIES
    OUTPUT_NAME ${name} EXPORT_NAME ${_EXPORT_NAME} VERSION ${PROJECT_VERSION} SOVERSION 0
    LINKER_LANGUAGE C LINK_DEPENDS ${export_list} INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()

file(GLOB headers CONFIGURE_DEPENDS include/marevo/*.h)
set(mpi_header ${PROJECT_SOURCE_DIR}/include/marevo/mpi.h)
list(REMOVE_ITEM headers ${mpi_header})
marevo_library(marevo EXPORT_NAME marevo HEADERS ${headers} LAYERS api serve)
