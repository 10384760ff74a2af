pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd)

file(GLOB sources CONFIGURE_DEPENDS *.c commands/*.c)
add_executable(hitbox-cli ${sources})
set_target_properties(hitbox-cli PROPERTIES OUTPUT_NAME hitbox EXPORT_NAME command)
add_executable(hitbox::command ALIAS hitbox-cli)
target_include_directories(hitbox-cli PRIVATE .)
target_link_libraries(hitbox-cli PRIVATE hitbox-art hitbox-editor PkgConfig::MICROHTTPD)
