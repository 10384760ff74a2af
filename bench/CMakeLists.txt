pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c cliffs/*.c frames/*.c)
add_executable(hitbox-bench ${sources} ../tests/support/heap.c)
target_include_directories(hitbox-bench PRIVATE . ../tests)
target_compile_definitions(hitbox-bench PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(hitbox-bench PRIVATE
  hitbox hitbox-editor hitbox-art-private PkgConfig::JANSSON PkgConfig::SPNG Threads::Threads ${CMAKE_DL_LIBS} m)

# The experts write for AVX2, and the benchmark asks the CPU before it calls them.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  file(GLOB experts CONFIGURE_DEPENDS experts/*.c)
  target_sources(hitbox-bench PRIVATE ${experts})
  set_property(SOURCE ${experts} PROPERTY COMPILE_OPTIONS -mavx2 -mbmi -mbmi2 -mtune=native)
  target_compile_definitions(hitbox-bench PRIVATE HAVE_EXPERTS=1)
else()
  target_compile_definitions(hitbox-bench PRIVATE HAVE_EXPERTS=0)
endif()

# The bake workload times the command against a script.
add_dependencies(hitbox-bench hitbox-cli)
set_property(SOURCE bake.c PROPERTY COMPILE_DEFINITIONS
  HITBOX_COMMAND="$<TARGET_FILE:hitbox-cli>" PYGAME_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/bake.py")

# These run the packages where they stand.
if(TARGET hitbox-python)
  add_dependencies(hitbox-bench hitbox-python)
endif()
set_property(SOURCE python.c languages.c PROPERTY COMPILE_DEFINITIONS
  SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" PYTHON_SITE="${PROJECT_BINARY_DIR}/python")

# Links a peer if it is installed, and defines HAVE_<NAME> as 1 or 0.
function(hitbox_bench_peer name header library)
  find_path(${name}_INCLUDE ${header})
  find_library(${name}_LIBRARY ${library})
  if(${name}_INCLUDE AND ${name}_LIBRARY)
    target_compile_definitions(hitbox-bench PRIVATE HAVE_${name}=1)
    target_include_directories(hitbox-bench SYSTEM PRIVATE ${${name}_INCLUDE})
    target_link_libraries(hitbox-bench PRIVATE ${${name}_LIBRARY})
  else()
    target_compile_definitions(hitbox-bench PRIVATE HAVE_${name}=0)
  endif()
endfunction()

hitbox_bench_peer(CHIPMUNK chipmunk/chipmunk.h chipmunk)
hitbox_bench_peer(EMBREE embree3/rtcore.h embree3)
hitbox_bench_peer(ODE ode/ode.h ode)

# Each workload checks its answers against its peers', so a short run of it is a test.
if(HITBOX_TESTS AND NOT HITBOX_SANITIZE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS workloads.def)
  file(STRINGS workloads.def lines REGEX "^WORKLOAD")
  foreach(line IN LISTS lines)
    if(line MATCHES "^WORKLOAD\\(([a-z0-9_]+)")
      add_test(NAME bench-${CMAKE_MATCH_1} COMMAND hitbox-bench --smoke ${CMAKE_MATCH_1})
    endif()
  endforeach()
endif()
