# The Lua module, as `make lua` leaves it, in a game's folder outside the checkout.
if(HITBOX_SANITIZE)
  return()
endif()

foreach(name library safety guide love)
  add_test(NAME lua-${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${name})
  set_tests_properties(lua-${name} PROPERTIES FIXTURES_REQUIRED recorded-scene SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
