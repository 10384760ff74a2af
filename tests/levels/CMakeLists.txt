pkg_check_modules(TILED_TEST_CODECS REQUIRED IMPORTED_TARGET zlib libzstd)
hitbox_add_tests(RUNS_COMMAND LINK hitbox-art-private PkgConfig::TILED_TEST_CODECS)
