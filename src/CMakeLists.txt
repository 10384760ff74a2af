# The core, which needs libc alone.
file(GLOB sources CONFIGURE_DEPENDS */*.c)

function(hitbox_add_objects name)
  add_library(${name} OBJECT ${sources})
  target_include_directories(${name} PRIVATE . ../include)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT WIN32 AND NOT APPLE AND NOT EMSCRIPTEN)
    target_compile_options(${name} PRIVATE -fno-semantic-interposition)
  endif()
  # GCC's usual tuning clears small structs with `rep stos`, which takes as long as a short call.
  if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64"
      AND NOT CMAKE_C_FLAGS MATCHES "-m(arch|tune)=")
    target_compile_options(${name} PRIVATE -mtune=skylake)
  endif()
endfunction()

function(hitbox_add_library name type objects)
  add_library(${name} ${type} $<TARGET_OBJECTS:${objects}>)
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  set_target_properties(${name} PROPERTIES OUTPUT_NAME hitbox)
endfunction()

hitbox_add_objects(hitbox-objects)
hitbox_add_library(hitbox STATIC hitbox-objects)
add_library(hitbox::hitbox ALIAS hitbox)

if(PROJECT_IS_TOP_LEVEL AND NOT EMSCRIPTEN)
  # Only a DLL needs objects of its own, which mark what it exports.
  if(WIN32)
    hitbox_add_objects(hitbox-dll-objects)
    target_compile_definitions(hitbox-dll-objects PRIVATE HB_BUILD_SHARED)
    hitbox_add_library(hitbox-shared SHARED hitbox-dll-objects)
    set_target_properties(hitbox-shared PROPERTIES ARCHIVE_OUTPUT_NAME hitbox-dll)
  else()
    hitbox_add_library(hitbox-shared SHARED hitbox-objects)
  endif()
  set_target_properties(hitbox-shared PROPERTIES
    EXPORT_NAME shared VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
endif()

# For the parts of this project that may use the core's private headers: the art library and tests.
add_library(hitbox-private INTERFACE)
target_include_directories(hitbox-private INTERFACE .)
target_link_libraries(hitbox-private INTERFACE hitbox)
