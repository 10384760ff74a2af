hitbox_add_tests(RUNS_COMMAND LINK hitbox-editor hitbox-art-private)
target_link_options(test-editor-session PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
