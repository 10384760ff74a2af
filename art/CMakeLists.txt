# libhitbox-art: readers, writers, fitting and pictures. A game that ships baked files needs none.
find_package(Threads REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)

# It uses only the core's public calls, and so compiles the helpers in src/base for itself.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB helpers CONFIGURE_DEPENDS ../src/base/*.c)
list(FILTER helpers EXCLUDE REGEX "/version\\.c$")
add_library(hitbox-art STATIC ${sources} ${helpers})
add_library(hitbox::art ALIAS hitbox-art)
set_target_properties(hitbox-art PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(hitbox-art PRIVATE . ../src)
target_compile_definitions(hitbox-art PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(hitbox-art PUBLIC hitbox
  PRIVATE PkgConfig::JANSSON PkgConfig::SPNG Threads::Threads m)

# A format that needs another library links it from a .cmake file of its own.
file(GLOB_RECURSE extras CONFIGURE_DEPENDS *.cmake)
foreach(extra IN LISTS extras)
  include(${extra})
endforeach()

get_target_property(libraries hitbox-art LINK_LIBRARIES)
list(REMOVE_ITEM libraries hitbox)

if(TARGET hitbox-shared AND NOT WIN32)
  add_library(hitbox-art-shared SHARED $<TARGET_OBJECTS:hitbox-art>)
  add_library(hitbox::art-shared ALIAS hitbox-art-shared)
  target_link_libraries(hitbox-art-shared PUBLIC hitbox-shared PRIVATE ${libraries})
  set_target_properties(hitbox-art-shared PROPERTIES OUTPUT_NAME hitbox-art EXPORT_NAME art-shared
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} INSTALL_RPATH $ORIGIN)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT HITBOX_SANITIZE)
    # A call to anything private in the core fails here. The library is never unloaded, as jansson
    # keeps a pointer into it.
    target_link_options(hitbox-art-shared PRIVATE LINKER:--no-undefined,-z,nodelete
      LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  endif()
endif()

# The same libraries as plain names, for those who link the installed static library.
set(names "")
foreach(library IN LISTS libraries)
  set(files ${library})
  if(TARGET ${library})
    get_target_property(location ${library} IMPORTED_LOCATION)
    get_target_property(files ${library} INTERFACE_LINK_LIBRARIES)
    list(APPEND files ${location})
  endif()
  list(FILTER files EXCLUDE REGEX NOTFOUND)
  list(TRANSFORM files REPLACE "^(.*/lib|-l?)([^/.]+)[^/]*$" "\\2")
  list(APPEND names ${files})
endforeach()
list(REMOVE_DUPLICATES names)
set(HITBOX_ART_LIBRARIES ${names} PARENT_SCOPE)

# For the parts of this project that may use the library's private headers: the editor and tests.
add_library(hitbox-art-private INTERFACE)
target_include_directories(hitbox-art-private INTERFACE . ../src)
target_link_libraries(hitbox-art-private INTERFACE hitbox-art PkgConfig::JANSSON PkgConfig::SPNG)
