# One scene, recorded here by C, which each language's tests must play in the same way.
if(HITBOX_SANITIZE)
  return()
endif()

add_executable(record-scene record.c)
target_link_libraries(record-scene PRIVATE test-support)
add_test(NAME bindings-record COMMAND record-scene)
set_tests_properties(bindings-record PROPERTIES FIXTURES_SETUP recorded-scene)
