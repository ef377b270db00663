# What rules can sense, from the public observation alone; and plug-ins.
marevo_layer(sensor USES base)
target_link_libraries(marevo_sensor PUBLIC ${CMAKE_DL_LIBS})
