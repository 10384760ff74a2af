hitbox_add_tests(RUNS_COMMAND LINK hitbox-art-private)
if(HITBOX_SANITIZE)
  target_compile_definitions(test-retro-helpers PRIVATE SANITIZED)
endif()
