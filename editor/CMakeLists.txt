# The editor: one function from request to reply, with its page built in.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(hitbox-editor STATIC ${sources})
target_include_directories(hitbox-editor PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(hitbox-editor PUBLIC hitbox-art PRIVATE hitbox-art-private)

# The page's modules are served under their paths in the project, so that their imports hold.
file(GLOB page RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS page/* ../art/inspect/page/*)
list(TRANSFORM page PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE page_paths)
add_custom_command(OUTPUT page_files.inc
  COMMAND ${CMAKE_COMMAND} -D "FILES=${page}" -D OUTPUT=${CMAKE_CURRENT_BINARY_DIR}/page_files.inc
    -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DEPENDS ${page_paths} embed.cmake VERBATIM)
target_sources(hitbox-editor PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page_files.inc)
