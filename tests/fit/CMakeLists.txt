hitbox_add_tests(RUNS_COMMAND LINK hitbox-art-private)
