# The art library through its public header alone.
find_package(Threads REQUIRED)
hitbox_add_tests(LINK hitbox-art Threads::Threads)
target_link_options(test-door-starved PRIVATE -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc)
target_link_options(test-door-memory PRIVATE -Wl,--wrap=open,--wrap=opendir,--wrap=stat)
