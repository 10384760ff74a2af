# The npm package, which `make test` builds first, as a new project outside the checkout gets it.
find_program(NODE NAMES node nodejs)
if(HITBOX_SANITIZE OR NOT NODE)
  return()
endif()

string(MD5 own ${PROJECT_BINARY_DIR})
set(project /tmp/hitbox-js-${own})
add_test(NAME js-install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install.sh ${PROJECT_SOURCE_DIR} ${project})
add_test(NAME js-uninstall COMMAND ${CMAKE_COMMAND} -E rm -rf ${project})
set_tests_properties(js-install PROPERTIES FIXTURES_SETUP js-package SKIP_RETURN_CODE 77)
set_tests_properties(js-uninstall PROPERTIES FIXTURES_CLEANUP js-package)

file(GLOB scripts CONFIGURE_DEPENDS test_*.js)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/test_([^/]*)\\.js$" "js-\\1" name ${script})
  add_test(NAME ${name} COMMAND ${NODE} --expose-gc ${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED "js-package;recorded-scene"
    SKIP_RETURN_CODE 77 TIMEOUT 300
    ENVIRONMENT "HITBOX_JS_PROJECT=${project};HITBOX_BINARY_DIR=${PROJECT_BINARY_DIR}")
endforeach()
