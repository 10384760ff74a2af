# The library as one WebAssembly module, which needs none of Emscripten's JavaScript.

# Games download this, and it must stay under 200 KB gzipped. So only the inner loops of a frame
# are compiled for speed.
function(optimise level)
  list(TRANSFORM ARGN PREPEND ${root}/src/)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  # Clang's vectors of plain code are slower than that code. Any later -O would bring them back.
  set_source_files_properties(${files} TARGET_DIRECTORY hitbox-objects
    PROPERTIES COMPILE_OPTIONS "${level};-fno-slp-vectorize")
endfunction()
optimise("-Oz;-DHB_SMALL" */*.c)
optimise(-Os kernels/*.c geometry/convex.c geometry/overlap.c mask/mask.c swarm/decide.c swarm/test.c
  world/index.c world/moving.c world/proxies.c)
optimise(-O2 base/sort.c kernels/layer_kernels.c kernels/mask_kernels.c
  swarm/matchup.c swarm/scan.c world/events.c world/pairs.c)
target_compile_definitions(hitbox-objects PRIVATE HB_VECTORS_ONLY)
target_compile_options(hitbox-objects PRIVATE -flto -mbulk-memory)

# It exports the calls that the package makes, and the linker drops the rest.
file(GLOB scripts CONFIGURE_DEPENDS ../src/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
foreach(script IN LISTS scripts)
  file(READ ${script} text)
  string(REGEX MATCHALL "core\\.hb_[a-z0-9_]+" calls "${text}")
  list(APPEND exports ${calls})
endforeach()
list(REMOVE_DUPLICATES exports)
list(TRANSFORM exports REPLACE "^core\\." "")
list(JOIN exports ",_" exports)

# The memory is shared though nothing shares it: then growing it does not detach a game's arrays.
add_executable(library draw.c)
set_target_properties(library PROPERTIES OUTPUT_NAME hitbox SUFFIX .wasm)
target_link_libraries(library PRIVATE hitbox)
target_compile_options(library PRIVATE -matomics -mbulk-memory)
target_link_options(library PRIVATE -Os --no-entry -sMALLOC=emmalloc -sEXPORTED_FUNCTIONS=_malloc,_free,_${exports}
  -sINITIAL_MEMORY=4MB -sTOTAL_STACK=1MB -sMAXIMUM_MEMORY=2147418112
  -Wl,-mllvm,-slp-threshold=99,--shared-memory,--no-check-features,--import-memory)
