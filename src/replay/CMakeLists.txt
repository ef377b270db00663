# An episode for people to watch: the viewer page and the trace.
marevo_layer(replay USES base game level sensor genome play search store)
include(${PROJECT_SOURCE_DIR}/cmake/replay.cmake)
