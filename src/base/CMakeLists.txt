# Errors, text, files, locks, and hashes: what any program needs.
marevo_layer(base)
target_link_libraries(marevo_base PUBLIC m Threads::Threads)
include(${PROJECT_SOURCE_DIR}/cmake/version.cmake)
