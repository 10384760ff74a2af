pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd)

file(GLOB sources CONFIGURE_DEPENDS *.c commands/*.c)
add_executable(hitbox-cli ${sources})
set_target_properties(hitbox-cli PROPERTIES OUTPUT_NAME hitbox EXPORT_NAME command)
add_executable(hitbox::command ALIAS hitbox-cli)
target_include_directories(hitbox-cli PRIVATE .)
target_link_libraries(hitbox-cli PRIVATE hitbox-art hitbox-editor ${CMAKE_DL_LIBS})

# server.c loads this release of the library at run time.
if(MICROHTTPD_LINK_LIBRARIES)
  list(GET MICROHTTPD_LINK_LIBRARIES 0 http_file)
  file(REAL_PATH ${http_file} http_file)
  string(REGEX REPLACE "(\\.so\\.[0-9]+)[.0-9]*$" "\\1" http_file ${http_file})
  set_property(SOURCE server.c PROPERTY
    COMPILE_DEFINITIONS CLI_MICROHTTPD_FILE="${http_file}")
  target_include_directories(hitbox-cli SYSTEM PRIVATE ${MICROHTTPD_INCLUDE_DIRS})
endif()
