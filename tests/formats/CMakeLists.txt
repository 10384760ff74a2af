add_library(test-sample-game STATIC sample/game.c sample/quest.c)
target_include_directories(test-sample-game PUBLIC ..)
target_compile_definitions(test-sample-game PUBLIC FORMATS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test-sample-game PUBLIC hitbox-art-private)

add_executable(make-fixtures EXCLUDE_FROM_ALL sample/make_fixtures.c)
target_link_libraries(make-fixtures PRIVATE test-sample-game)

hitbox_add_tests(RUNS_COMMAND LINK test-sample-game)
