# A game's project. It fetches hitbox from FROM_GIT if that is set, and otherwise finds it installed.
cmake_minimum_required(VERSION 3.21)
project(game C)

if(FROM_GIT)
  include(FetchContent)
  FetchContent_Declare(hitbox GIT_REPOSITORY ${FROM_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(hitbox)
else()
  find_package(hitbox REQUIRED)
  add_executable(hit-shared hit.c)
  target_link_libraries(hit-shared hitbox::shared)
  add_executable(fit fit.c)
  target_link_libraries(fit hitbox::art)
endif()

add_executable(hit hit.c)
target_link_libraries(hit hitbox::hitbox)

add_executable(list-kinds list_kinds.c)
target_link_libraries(list-kinds hitbox::hitbox)
hitbox_bake(OUTPUT baked/game.hbx ART "my art" OPTIONS --origin center TARGET list-kinds)
