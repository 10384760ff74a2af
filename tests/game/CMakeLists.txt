if(NOT TARGET hitbox-game)
  message(WARNING "Without SDL2 the game is not tested")
  return()
endif()

pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)
hitbox_add_tests(LINK game)
add_dependencies(test-game-options hitbox-game)
target_sources(test-game-gamepad PRIVATE
  ${PROJECT_SOURCE_DIR}/game/desktop/controls.c ${PROJECT_SOURCE_DIR}/game/desktop/window.c)
target_link_libraries(test-game-gamepad PRIVATE PkgConfig::SDL2)

if(NOT HITBOX_SANITIZE)
  add_test(NAME game-desktop COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/desktop.sh $<TARGET_FILE:hitbox-game>)
  set_tests_properties(game-desktop PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 120)
endif()
