file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(test-golden ${sources})
target_link_libraries(test-golden PRIVATE hitbox)

foreach(kernel_set scalar avx2 avx512)
  add_test(NAME golden.${kernel_set} COMMAND test-golden)
  set_tests_properties(golden.${kernel_set} PROPERTIES ENVIRONMENT HITBOX_ISA=${kernel_set})
endforeach()
