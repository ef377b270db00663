# The parallel map, on threads. It knows no game.
marevo_layer(parallel USES base)
target_link_libraries(marevo_parallel PUBLIC Threads::Threads)
