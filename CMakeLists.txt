cmake_minimum_required(VERSION 3.21)

file(STRINGS include/hitbox/base.h version_line REGEX "^#define HB_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(hitbox VERSION ${version} LANGUAGES C)

option(HITBOX_TOOLS "Build the command, examples and benchmark" ${PROJECT_IS_TOP_LEVEL})
option(HITBOX_TESTS "Build the tests, which need the tools and cmocka" OFF)
option(HITBOX_WERROR "Treat warnings as errors" OFF)
set(HITBOX_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/Compiler.cmake)
add_subdirectory(src)

if(HITBOX_TOOLS OR HITBOX_TESTS)
  find_package(PkgConfig REQUIRED)
  if(HITBOX_TESTS)
    enable_testing()
  endif()
  add_subdirectory(art)
  add_subdirectory(cli)
  add_subdirectory(examples)
  add_subdirectory(bench)
endif()

if(HITBOX_TESTS)
  add_subdirectory(tests)
endif()
