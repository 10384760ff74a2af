find_package(ZLIB REQUIRED)
find_package(GIF 5 REQUIRED)
pkg_check_modules(ENCODERS REQUIRED IMPORTED_TARGET libpng libwebp)
# baking.c stands in for calloc, to make allocations fail.
hitbox_add_tests(RUNS_COMMAND LINK hitbox-art-private ZLIB::ZLIB GIF::GIF PkgConfig::ENCODERS -Wl,--wrap=calloc)
