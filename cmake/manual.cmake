# The command reference, from the table of options. Every build makes it as marevo.1 and as
# commands.md; the target commands_page copies the latter into docs/.
add_executable(marevo_manual src/manual/main.c)
target_link_libraries(marevo_manual PRIVATE marevo_cli)

add_custom_command(OUTPUT marevo.1 commands.md
  COMMAND marevo_manual man marevo.1
  COMMAND marevo_manual markdown commands.md
  DEPENDS marevo_manual VERBATIM)
add_custom_target(manual ALL DEPENDS marevo.1 commands.md)

add_custom_target(commands_page
  COMMAND ${CMAKE_COMMAND} -E copy commands.md ${PROJECT_SOURCE_DIR}/docs/commands.md VERBATIM)
add_dependencies(commands_page manual)
