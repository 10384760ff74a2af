find_package(Threads REQUIRED)
hitbox_add_tests(EACH_KERNEL_SET LINK Threads::Threads)
