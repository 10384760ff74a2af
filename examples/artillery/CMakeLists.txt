pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)
add_executable(example-artillery artillery.c)
set_target_properties(example-artillery PROPERTIES OUTPUT_NAME hitbox-artillery)
target_link_libraries(example-artillery PRIVATE hitbox PkgConfig::SPNG m)
if(HITBOX_TESTS)
  add_test(NAME example-artillery COMMAND example-artillery ${CMAKE_CURRENT_BINARY_DIR}/artillery.png
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
