# Each test_*.js here drives a page in headless Chromium. `make test` installs what they need.
find_program(NODE NAMES node nodejs)
if(HITBOX_SANITIZE OR NOT NODE)
  return()
endif()

file(GLOB scripts CONFIGURE_DEPENDS test_*.js)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/test_([^/]*)\\.js$" "browser-\\1" name ${script})
  add_test(NAME ${name} COMMAND ${NODE} ${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    SKIP_RETURN_CODE 77 TIMEOUT 300 ENVIRONMENT HITBOX_BINARY_DIR=${PROJECT_BINARY_DIR})
endforeach()
