# libhitbox-art: readers, writers, fitting and pictures. A game needs none of it.
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(hitbox-art STATIC ${sources})
target_include_directories(hitbox-art PUBLIC .)
target_compile_definitions(hitbox-art PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(hitbox-art PUBLIC hitbox-private PkgConfig::JANSSON PkgConfig::SPNG m)

# A reader that needs another library links it from a .cmake file of its own.
file(GLOB_RECURSE extras CONFIGURE_DEPENDS *.cmake)
foreach(extra IN LISTS extras)
  include(${extra})
endforeach()
