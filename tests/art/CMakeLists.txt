pkg_check_modules(LIBPNG REQUIRED IMPORTED_TARGET libpng)
hitbox_add_tests(LINK hitbox-art-private PkgConfig::LIBPNG)
