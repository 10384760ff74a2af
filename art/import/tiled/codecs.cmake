pkg_check_modules(TILED_CODECS REQUIRED IMPORTED_TARGET expat zlib libzstd)
target_link_libraries(hitbox-art PRIVATE PkgConfig::TILED_CODECS)
