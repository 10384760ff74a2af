add_subdirectory(starved)
add_subdirectory(threads)

# Sanitizers bring their own malloc, and reserve far more address space than the cap allows.
if(HITBOX_SANITIZE OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

add_library(test-faults MODULE preload/faults.c)
target_compile_definitions(test-faults PRIVATE _DEFAULT_SOURCE)
set_target_properties(test-faults PROPERTIES C_VISIBILITY_PRESET default)

find_package(ZLIB REQUIRED)
hitbox_add_tests(RUNS_COMMAND LINK hitbox-art-private ZLIB::ZLIB)
add_dependencies(test-robust-command test-faults)
target_compile_definitions(test-robust-command PRIVATE FAULTS="$<TARGET_FILE:test-faults>")
