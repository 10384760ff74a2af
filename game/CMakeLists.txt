# Near Miss. Like any other game, it has only the public headers and the core.
pkg_check_modules(SDL2 IMPORTED_TARGET sdl2)

add_executable(pack-pictures tools/pack_pictures.c)
target_link_libraries(pack-pictures PRIVATE hitbox-art)
set_target_properties(pack-pictures PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# A second dot marks a role picture, such as ship.hurt.png, which is baked but never drawn.
file(GLOB pictures CONFIGURE_DEPENDS art/*/*.png)
list(FILTER pictures EXCLUDE REGEX "\\.[a-z]+\\.png$")
set(packed ${CMAKE_CURRENT_BINARY_DIR}/packed_pictures.c)
add_custom_command(OUTPUT ${packed}
  COMMAND pack-pictures ${packed} ${pictures}
  DEPENDS pack-pictures ${pictures}
  COMMENT "Packing the game's pictures"
  VERBATIM)

file(GLOB portable_sources CONFIGURE_DEPENDS sim/*.c view/*.c)
add_library(game STATIC ${portable_sources} ${packed})
target_include_directories(game PUBLIC . ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(game PUBLIC hitbox)
hitbox_bake(OUTPUT baked_hitboxes.h ART art/game.recipe.json OPTIONS --embed TARGET game)

if(SDL2_FOUND)
  file(GLOB desktop_sources CONFIGURE_DEPENDS desktop/*.c)
  add_executable(hitbox-game ${desktop_sources})
  target_compile_definitions(hitbox-game PRIVATE _XOPEN_SOURCE=700)
  target_link_libraries(hitbox-game PRIVATE game PkgConfig::SDL2)
endif()
add_subdirectory(web)
