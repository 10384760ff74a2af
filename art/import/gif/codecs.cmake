pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET libdeflate)
find_package(GIF 5 REQUIRED)
target_link_libraries(hitbox-art PRIVATE PkgConfig::DEFLATE GIF::GIF)
