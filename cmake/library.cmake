# libmarevo: what include/marevo declares, and no more. It is compiled apart from the program, which
# so stays free of position-independent code, and it needs neither MPI, HDF5 nor GSL.
file(GLOB library_sources CONFIGURE_DEPENDS src/game/*.c)
add_library(libmarevo SHARED ${library_sources}
            src/base/error.c src/evolve/cycle.c src/evolve/episode.c src/evolve/suite.c)
target_include_directories(libmarevo
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src)
target_link_libraries(libmarevo PRIVATE m)
target_compile_options(libmarevo PRIVATE -fno-semantic-interposition)

set_target_properties(libmarevo PROPERTIES
  OUTPUT_NAME marevo EXPORT_NAME marevo
  VERSION ${PROJECT_VERSION} SOVERSION 0)

file(GLOB public_headers CONFIGURE_DEPENDS include/marevo/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${public_headers})
set(public_functions "")
foreach(header IN LISTS public_headers)
  file(READ ${header} text)
  string(REGEX MATCHALL "mv_[a-z0-9_]+\\(" calls "${text}")
  string(REPLACE "(" "" names "${calls}")
  list(APPEND public_functions ${names})
endforeach()
list(REMOVE_DUPLICATES public_functions)
set(export_list ${PROJECT_BINARY_DIR}/libmarevo.map)
file(CONFIGURE OUTPUT ${export_list} CONTENT "{ global: @public_functions@; local: *; };\n" @ONLY)
target_link_options(libmarevo PRIVATE LINKER:--version-script=${export_list})
set_property(TARGET libmarevo APPEND PROPERTY LINK_DEPENDS ${export_list})
# Clang leaves the sanitizers' own functions for the program to supply.
if(NOT MAREVO_SANITIZE)
  target_link_options(libmarevo PRIVATE LINKER:--no-undefined)
endif()
