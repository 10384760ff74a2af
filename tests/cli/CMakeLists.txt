hitbox_add_tests(RUNS_COMMAND LINK hitbox-art)
add_dependencies(test-cli-demo example-demo)
