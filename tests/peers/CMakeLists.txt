add_library(test-pygame STATIC ${PROJECT_SOURCE_DIR}/bench/pygame.c)
target_include_directories(test-pygame PUBLIC ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(test-pygame PUBLIC test-support ${CMAKE_DL_LIBS})

hitbox_add_tests(EACH_KERNEL_SET LINK test-pygame)
