# A folder of its own, so that the ThreadSanitizer build needs only the core.
find_package(Threads REQUIRED)
hitbox_add_tests(EACH_KERNEL_SET LINK Threads::Threads)
