# The target hitbox-web leaves a static site in build/web. The art is baked by this native build,
# and Emscripten compiles only the game and the single-file library.
find_program(EMCC emcc)
if(NOT EMCC)
  return()
endif()

set(site ${PROJECT_BINARY_DIR}/web)
set(emcc ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs ${EMCC})
set(flags -std=c11 -O2 -msimd128 -ffp-contract=off)
set(single ${CMAKE_CURRENT_BINARY_DIR}/single)

file(GLOB_RECURSE core CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/* ${PROJECT_SOURCE_DIR}/include/*)
add_custom_command(OUTPUT hitbox.o
  COMMAND ${PROJECT_SOURCE_DIR}/packaging/amalgamate ${single}
  COMMAND ${emcc} ${flags} -O3 -c ${single}/hitbox.c -o hitbox.o
  DEPENDS ${core}
  COMMENT "Compiling the library to WebAssembly"
  VERBATIM)

set(objects hitbox.o)
foreach(source IN LISTS portable_sources packed ITEMS ${CMAKE_CURRENT_SOURCE_DIR}/exports.c)
  cmake_path(GET source STEM name)
  add_custom_command(OUTPUT ${name}.o
    COMMAND ${emcc} ${flags} -I${PROJECT_SOURCE_DIR}/include -I${CMAKE_CURRENT_SOURCE_DIR}/..
      -I${CMAKE_CURRENT_BINARY_DIR}/.. -c ${source} -o ${name}.o
    DEPENDS game
    COMMENT "Compiling ${name}.c to WebAssembly"
    VERBATIM)
  list(APPEND objects ${name}.o)
endforeach()
add_custom_command(OUTPUT exports.o APPEND DEPENDS exports.c)

# The module stands alone, with none of Emscripten's JavaScript.
set(pages index.html game.js controls.js)
list(TRANSFORM pages PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
add_custom_command(OUTPUT ${site}/game.wasm
  COMMAND ${CMAKE_COMMAND} -E make_directory ${site}
  COMMAND ${CMAKE_COMMAND} -E copy ${pages} ${site}
  COMMAND ${emcc} ${flags} ${objects} --no-entry -sSTANDALONE_WASM -sINITIAL_MEMORY=67108864
    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 -o ${site}/game.wasm
  DEPENDS ${objects} ${pages}
  COMMENT "Linking the game for the web"
  VERBATIM)

if(HITBOX_TESTS AND NOT HITBOX_SANITIZE)
  set(by_default ALL)
endif()
add_custom_target(hitbox-web ${by_default} DEPENDS ${site}/game.wasm)
