hitbox_add_tests(RUNS_COMMAND LINK hitbox-art-private)
add_dependencies(test-cli-demo example-demo)
