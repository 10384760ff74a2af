hitbox_add_tests(RUNS_COMMAND LINK hitbox-art-private)
target_link_options(test-audit-memory PRIVATE LINKER:--wrap=malloc,--wrap=calloc)
