pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)
add_executable(example-platformer game.c main.c)
set_target_properties(example-platformer PROPERTIES OUTPUT_NAME hitbox-platformer)
target_link_libraries(example-platformer PRIVATE hitbox-art PkgConfig::SPNG m)
if(HITBOX_TESTS)
  add_test(NAME example-platformer COMMAND example-platformer ${CMAKE_CURRENT_BINARY_DIR}/platformer.png
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
