marevo_layer(serve PUBLIC marevo_evolve)
target_link_libraries(marevo_cli PUBLIC marevo_serve)
