# Sanitizers add calls and data of their own to every object.
if(HITBOX_SANITIZE OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

add_test(NAME layers
  COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/check_layers.py
    $<TARGET_OBJECTS:hitbox-art> $<TARGET_OBJECTS:hitbox-cli> $<TARGET_OBJECTS:hitbox-objects>
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND_EXPAND_LISTS)
