# Each way of getting hitbox, tried from outside the checkout.
if(HITBOX_SANITIZE)
  return()
endif()

foreach(check installed subproject dist symbols abi compatible docs)
  add_test(NAME install-${check}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${check}.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(install-${check} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()
set_tests_properties(install-subproject install-dist PROPERTIES COST 100)
# Both write the build's install_manifest.txt.
set_tests_properties(install-installed install-dist PROPERTIES RESOURCE_LOCK manifest)

# Never built: this only puts the game's files where clang-tidy finds their flags.
add_library(install-user-sources OBJECT EXCLUDE_FROM_ALL user/fit.c user/hit.c user/list_kinds.c
  1.0.0/tour.c)
target_link_libraries(install-user-sources PRIVATE hitbox)
