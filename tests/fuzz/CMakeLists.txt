find_package(ZLIB REQUIRED)
# run.c stands in for open and opendir, so that no input can lead a reader out of its folder.
hitbox_add_tests(LINK test-sample-game ZLIB::ZLIB -Wl,--wrap=open,--wrap=opendir)
target_link_options(test-fuzz-replay PRIVATE -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc)

if(HITBOX_SANITIZE MATCHES fuzzer)
  add_executable(hitbox-fuzz $<TARGET_OBJECTS:test-fuzz-helpers>)
  target_link_libraries(hitbox-fuzz PRIVATE
    $<TARGET_PROPERTY:test-fuzz-helpers,INTERFACE_LINK_LIBRARIES> -fsanitize=fuzzer)
endif()
