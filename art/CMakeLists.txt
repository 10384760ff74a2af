# libhitbox-art: readers, writers, fitting and pictures. A game that ships baked files needs none of it.
find_package(Threads REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)

# It uses only the core's public calls, and so compiles the helpers in src/base for itself.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB helpers CONFIGURE_DEPENDS ../src/base/*.c)
list(FILTER helpers EXCLUDE REGEX "/version\\.c$")
add_library(hitbox-art STATIC ${sources} ${helpers})
set_target_properties(hitbox-art PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(hitbox-art PRIVATE . ../src)
target_compile_definitions(hitbox-art PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(hitbox-art PUBLIC hitbox PRIVATE PkgConfig::JANSSON PkgConfig::SPNG Threads::Threads m)

# A format that needs another library links it from a .cmake file of its own.
file(GLOB_RECURSE extras CONFIGURE_DEPENDS *.cmake)
foreach(extra IN LISTS extras)
  include(${extra})
endforeach()

# For the parts of this project that may use the library's private headers: the editor and tests.
add_library(hitbox-art-private INTERFACE)
target_include_directories(hitbox-art-private INTERFACE . ../src)
target_link_libraries(hitbox-art-private INTERFACE hitbox-art PkgConfig::JANSSON PkgConfig::SPNG)
