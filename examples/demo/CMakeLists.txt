# What `make run` runs.
add_executable(example-demo cast.c demo.c parade.c)
set_target_properties(example-demo PROPERTIES OUTPUT_NAME hitbox-demo)
target_link_libraries(example-demo PRIVATE hitbox-art m)
