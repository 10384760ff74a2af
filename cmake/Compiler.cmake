# Settings for every target in this project. None of them reaches a project that includes it.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  # A fused multiply-add rounds differently, and every machine must give the same answer.
  add_compile_options(-ffp-contract=off)
  add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wvla)
  if(HITBOX_WERROR)
    add_compile_options(-Werror)
  endif()
  if(HITBOX_SANITIZE)
    add_compile_options(-fsanitize=${HITBOX_SANITIZE} -fno-sanitize-recover=all -O1 -g1)
    add_link_options(-fsanitize=${HITBOX_SANITIZE})
  endif()
endif()
