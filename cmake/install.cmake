# What is installed, and the packages that CPack makes. An installation can be moved as a whole.
include(CMakePackageConfigHelpers)

# Libraries from modules or conda are then found without LD_LIBRARY_PATH.
set_target_properties(marevo PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS marevo)
install(FILES ${PROJECT_BINARY_DIR}/marevo.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

# As in the checkout, so that the job scripts find the rest by the same relative paths.
install(DIRECTORY jobs data analysis examples DESTINATION ${CMAKE_INSTALL_DATADIR}/marevo
        USE_SOURCE_PERMISSIONS
        REGEX "/(build|dist|tests|__pycache__|\\.[^/]+|[^/]+\\.egg-info|site\\.sh)$" EXCLUDE)
# Users edit this one, so it never replaces the one that is there.
set(jobs_folder ${CMAKE_INSTALL_DATADIR}/marevo/jobs)
install(CODE "
  get_filename_component(jobs \"${jobs_folder}\" ABSOLUTE BASE_DIR \"\${CMAKE_INSTALL_PREFIX}\")
  if(NOT EXISTS \"\$ENV{DESTDIR}\${jobs}/site.sh\")
    file(INSTALL \"${PROJECT_SOURCE_DIR}/jobs/site.sh\" DESTINATION \"\${jobs}\")
  endif()")
file(CONFIGURE OUTPUT package/conffiles CONTENT "/usr/${jobs_folder}/site.sh\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/package/conffiles)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} USE_SOURCE_PERMISSIONS)
install(FILES README.md LICENSE CITATION.cff DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/marevo)
install(TARGETS libmarevo EXPORT marevo)
install(DIRECTORY include/marevo TYPE INCLUDE)
# Not "marevo-mpi": marevo.cmake would take that for a part of itself.
install(TARGETS libmarevo_mpi EXPORT mpi)
install(EXPORT marevo NAMESPACE marevo:: DESTINATION ${package_folder})
install(EXPORT mpi NAMESPACE marevo:: DESTINATION ${package_folder})
install(FILES cmake/marevoConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(marevoConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/marevoConfigVersion.cmake DESTINATION ${package_folder})

# One pair is for the build folder, and one is installed.
file(RELATIVE_PATH headers_from_pc_file
     ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(name IN ITEMS marevo marevo-mpi)
  set(libraries "\${pcfiledir}")
  file(RELATIVE_PATH headers ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/include)
  configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
  set(libraries "\${pcfiledir}/..")
  set(headers ${headers_from_pc_file})
  configure_file(cmake/${name}.pc.in package/${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/package/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The marevo developers")
set(CPACK_PACKAGE_DESCRIPTION
    "An MPI-parallel framework for evolving game-playing agents, with job scripts
for SLURM, a Python package for analysis and a C library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# The launcher, which no library's dependencies name.
set(CPACK_DEBIAN_PACKAGE_DEPENDS openmpi-bin)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "python3-h5py, python3-matplotlib, python3-pandas, python3-scipy, python3-xarray")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS slurm-client)

# CPack matches these against whole paths.
string(REGEX REPLACE "[][+.*?()^$|]" "\\\\\\0" roots "${PROJECT_SOURCE_DIR};${PROJECT_BINARY_DIR}")
list(GET roots 0 source_root)
list(GET roots 1 binary_root)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME marevo-${PROJECT_VERSION})
set(CPACK_SOURCE_IGNORE_FILES
    "^${binary_root}(/|$)"
    "^${source_root}/(\\.git|build[^/]*|analysis/(build|dist)|[^/]+\\.(h5|lock|out|deb|gz))(/|$)"
    "^${source_root}/(.*/)?(__pycache__|\\.[^/]+_cache|[^/]+\\.egg-info|_CPack_Packages)(/|$)")
include(CPack)
