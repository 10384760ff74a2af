find_package(ZLIB REQUIRED)
hitbox_add_tests(LINK test-sample-game ZLIB::ZLIB)
target_link_options(test-fuzz-replay PRIVATE -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc)

if(HITBOX_SANITIZE MATCHES fuzzer)
  add_executable(hitbox-fuzz $<TARGET_OBJECTS:test-fuzz-helpers>)
  target_link_libraries(hitbox-fuzz PRIVATE
    $<TARGET_PROPERTY:test-fuzz-helpers,INTERFACE_LINK_LIBRARIES> -fsanitize=fuzzer)
endif()
