# The Python package, as pip installs it. A sanitized library cannot be loaded into a plain Python.
if(HITBOX_SANITIZE)
  return()
endif()

set(site ${CMAKE_CURRENT_BINARY_DIR}/site)
add_test(NAME python-install
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${site})
set_tests_properties(python-install PROPERTIES FIXTURES_SETUP python-package COST 100 TIMEOUT 600)

add_test(NAME python-package COMMAND /usr/bin/python3 -B -W error -m unittest discover
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(python-package PROPERTIES FIXTURES_REQUIRED "python-package;recorded-scene" TIMEOUT 300
  ENVIRONMENT "PYTHONPATH=${site};HITBOX_LIBRARY=;RECORDED=${PROJECT_BINARY_DIR}/tests/bindings;HITBOX_COMMAND=$<TARGET_FILE:hitbox-cli>")
