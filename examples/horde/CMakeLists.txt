pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)
add_executable(example-horde horde.c)
set_target_properties(example-horde PROPERTIES OUTPUT_NAME hitbox-horde)
target_link_libraries(example-horde PRIVATE hitbox PkgConfig::SPNG m)
if(HITBOX_TESTS)
  add_test(NAME example-horde COMMAND example-horde ${CMAKE_CURRENT_BINARY_DIR}/horde.png
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
