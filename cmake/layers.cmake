# A layer is a folder of src/, whose CMakeLists.txt says what it may include: folders that come
# before it, single headers, and the libraries GSL, HDF5 and MPI. The public headers are open to all.
# Every build checks that, for which this file runs itself as a script.
if(CMAKE_SCRIPT_MODE_FILE)
  cmake_policy(VERSION 3.18)
  foreach(file IN LISTS files)
    file(STRINGS "${file}" lines REGEX "^ *# *include")
    foreach(line IN LISTS lines)
      string(REGEX REPLACE ".*[\"<](.*)[\">].*" "\\1" header "${line}")
      if(header MATCHES "^gsl/")
        set(owner GSL)
      elseif(header MATCHES "^(hdf5|H5)")
        set(owner HDF5)
      elseif(header MATCHES "^(marevo/)?mpi\\.h$")
        set(owner MPI)
      elseif(header MATCHES "^marevo/" OR (line MATCHES "<" AND NOT EXISTS "${root}/${header}"))
        continue()
      else()
        string(REGEX REPLACE "/.*" "" owner "${header}")
      endif()
      if(header IN_LIST never OR NOT (owner IN_LIST uses OR header IN_LIST uses))
        message(SEND_ERROR "${file} may not include ${header}: see its folder's CMakeLists.txt")
      endif()
    endforeach()
  endforeach()
  return()
endif()

function(marevo_check_includes name)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" "" "FILES;USES;NEVER")
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${name}.checked)
  add_custom_command(OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} "-Dfiles=${_FILES}" "-Duses=${_USES}" "-Dnever=${_NEVER}"
            -Droot=${PROJECT_SOURCE_DIR}/src -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${_FILES} CMakeLists.txt
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMENT "Checking the includes of ${name}" VERBATIM)
  add_custom_target(marevo_${name}_includes DEPENDS ${stamp})
endfunction()

function(marevo_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" "" "USES;NEVER;WITHOUT")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c *.h)
  list(REMOVE_ITEM files ${_WITHOUT} "")
  marevo_check_includes(${name} FILES ${files} USES ${name} ${_USES} NEVER ${_NEVER})

  list(REMOVE_ITEM files main.c)
  add_library(marevo_${name} STATIC ${files})
  add_dependencies(marevo_${name} marevo_${name}_includes)
  set_property(GLOBAL APPEND PROPERTY marevo_objects $<TARGET_OBJECTS:marevo_${name}>)
  target_include_directories(marevo_${name}
    PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  foreach(used IN LISTS _USES)
    string(REGEX REPLACE "/.*" "" used ${used})
    if(NOT TARGET marevo_${used})
      message(FATAL_ERROR "src/${name} uses ${used}, which does not come before it")
    endif()
    target_link_libraries(marevo_${name} PUBLIC marevo_${used})
  endforeach()
endfunction()

add_library(marevo_GSL INTERFACE)
target_link_libraries(marevo_GSL INTERFACE GSL::gsl)
target_compile_definitions(marevo_GSL INTERFACE HAVE_INLINE) # GSL's switch
add_library(marevo_HDF5 INTERFACE)
target_link_libraries(marevo_HDF5 INTERFACE ${HDF5_C_HL_LIBRARIES} ${HDF5_C_LIBRARIES})
target_include_directories(marevo_HDF5 SYSTEM INTERFACE ${HDF5_C_INCLUDE_DIRS})
if(TARGET MPI::MPI_C)
  add_library(marevo_MPI INTERFACE)
  target_link_libraries(marevo_MPI INTERFACE MPI::MPI_C)
endif()
