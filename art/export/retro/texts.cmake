# Makes each file in text/ a C string, art_<stem>_text, so that assembly is kept as assembly.
file(GLOB texts CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/text/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${texts})

set(definitions "")
foreach(text IN LISTS texts)
  cmake_path(GET text STEM name)
  file(READ ${text} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
  string(APPEND definitions "const char art_${name}_text[] = {${bytes}0};\n")
endforeach()
file(CONFIGURE OUTPUT retro_texts.c CONTENT "${definitions}")
target_sources(hitbox-art PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/retro_texts.c)
