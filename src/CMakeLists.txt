# The core, which needs libc alone. It is compiled once for both libraries.
file(GLOB sources CONFIGURE_DEPENDS */*.c)
add_library(hitbox-objects OBJECT ${sources})
target_include_directories(hitbox-objects PRIVATE . ../include)
set_target_properties(hitbox-objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT WIN32 AND NOT APPLE)
  target_compile_options(hitbox-objects PRIVATE -fno-semantic-interposition)
endif()

add_library(hitbox STATIC $<TARGET_OBJECTS:hitbox-objects>)
add_library(hitbox::hitbox ALIAS hitbox)
target_include_directories(hitbox PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

if(PROJECT_IS_TOP_LEVEL AND NOT EMSCRIPTEN)
  add_library(hitbox-shared SHARED $<TARGET_OBJECTS:hitbox-objects>)
  set_target_properties(hitbox-shared PROPERTIES
    OUTPUT_NAME hitbox VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
endif()

# For the parts of this project that may use the core's private headers: the art library and tests.
add_library(hitbox-private INTERFACE)
target_include_directories(hitbox-private INTERFACE .)
target_link_libraries(hitbox-private INTERFACE hitbox)
