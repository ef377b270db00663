# Gives the binary its version, commit and compiler. The commit is looked up at every build, for
# which this file runs itself as a script.
if(CMAKE_SCRIPT_MODE_FILE)
  set(commit "")
  if(EXISTS "${source}/.git")
    execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=*
                    WORKING_DIRECTORY "${source}" OUTPUT_VARIABLE commit
                    OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  endif()
  if(NOT commit)
    set(commit unknown)
  endif()
  file(CONFIGURE OUTPUT "${output}" CONTENT [[
const char mv_build_version[] = "@version@";
const char mv_build_commit[] = "@commit@";
const char mv_build_compiler[] = "@compiler@";
]])
  return()
endif()

set(version_source ${PROJECT_BINARY_DIR}/version.c)
add_custom_target(marevo_version
  COMMAND ${CMAKE_COMMAND} -Dsource=${PROJECT_SOURCE_DIR} -Doutput=${version_source}
          -Dversion=${PROJECT_VERSION}
          "-Dcompiler=${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}"
          -P ${CMAKE_CURRENT_LIST_FILE}
  BYPRODUCTS ${version_source} VERBATIM)
target_sources(marevo_base PRIVATE ${version_source})
add_dependencies(marevo_base marevo_version)
