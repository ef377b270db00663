# Builds the replay page into the binary. This file runs itself as a script, which joins the page's
# sources and writes them as two C strings: the text before the recording, and the text after it.
set(page_folder ${CMAKE_CURRENT_LIST_DIR}/../src/replay/page)
set(page_scripts recording.js shapes.js scenery.js sprites.js camera.js labels.js marks.js stage.js
  map.js words.js elements.js senses.js rules.js panel.js choices.js legend.js address.js webm.js
  saving.js player.js)

if(CMAKE_SCRIPT_MODE_FILE)
  cmake_policy(VERSION 3.18)

  # As bytes, since ISO C promises no string literal beyond 4,095 characters.
  function(append_array name text)
    string(HEX "${text}" digits)
    string(REGEX REPLACE "(................................)" "\\1\n" digits "${digits}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${digits}")
    file(APPEND "${output}" "const unsigned char ${name}[] = {\n${bytes}0};\n")
  endfunction()

  file(READ ${page_folder}/page.html page)
  file(READ ${page_folder}/page.css style)
  foreach(name IN LISTS page_scripts)
    file(READ ${page_folder}/${name} text)
    string(APPEND script "${text}\n")
  endforeach()
  string(REPLACE "{{style}}" "${style}" page "${page}")
  string(REPLACE "{{script}}" "${script}" page "${page}")
  string(REGEX MATCH "^(.*){{recording}}(.*)$" page "${page}")
  set(before "${CMAKE_MATCH_1}")
  set(after "${CMAKE_MATCH_2}")

  file(WRITE "${output}" "")
  append_array(mv_page_before_recording "${before}")
  append_array(mv_page_after_recording "${after}")
  return()
endif()

set(page_source ${PROJECT_BINARY_DIR}/replay_page.c)
list(TRANSFORM page_scripts PREPEND ${page_folder}/)
add_custom_command(OUTPUT ${page_source}
  COMMAND ${CMAKE_COMMAND} -Doutput=${page_source} -P ${CMAKE_CURRENT_LIST_FILE}
  DEPENDS ${page_folder}/page.html ${page_folder}/page.css ${page_scripts}
          ${CMAKE_CURRENT_LIST_FILE}
  VERBATIM)

target_sources(marevo_replay PRIVATE ${page_source})
