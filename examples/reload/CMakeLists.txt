# This folder also builds alone, wherever it is copied, against an installed hitbox.
cmake_minimum_required(VERSION 3.21)
project(reload C)
if(PROJECT_IS_TOP_LEVEL)
  find_package(hitbox REQUIRED)
endif()

add_executable(example-reload reload.c)
set_target_properties(example-reload PROPERTIES OUTPUT_NAME reload
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
if(TARGET hitbox::art-shared)
  target_link_libraries(example-reload PRIVATE hitbox::art-shared)
else()
  target_link_libraries(example-reload PRIVATE hitbox::art)
endif()
