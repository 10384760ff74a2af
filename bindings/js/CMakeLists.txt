# The package's two WebAssembly modules, which share the core's objects. The Makefile here runs this
# with Emscripten's toolchain.
cmake_minimum_required(VERSION 3.21)
project(hitbox-npm C)
get_filename_component(root ../.. ABSOLUTE)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# emcc only links, and its Clang compiles. emcc takes longer to start than most files take to
# compile, and at -Os it forbids all inlining, which halves the library's speed.
function(ask variable)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE
    COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} ${answer} PARENT_SCOPE)
endfunction()
ask(emcc_flags ${CMAKE_C_COMPILER} --cflags)
ask(llvm_folder em-config LLVM_ROOT)
string(REGEX MATCH "^[0-9]+" major ${CMAKE_C_COMPILER_VERSION})
find_program(CLANG NAMES clang-${major} clang HINTS ${llvm_folder} REQUIRED)
set(CMAKE_C_COMPILE_OBJECT "${CLANG} ${emcc_flags} <DEFINES> <INCLUDES> <FLAGS> -o <OBJECT> -c <SOURCE>")

add_compile_options(-O2 -DNDEBUG -mnontrapping-fptoint -msign-ext)
add_link_options(-msimd128 -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sERROR_ON_UNDEFINED_SYMBOLS=0
  -sWARN_ON_UNDEFINED_SYMBOLS=0)
# The link compiles the core. Where LLVM 14 lets its variables share stack, turned masks lose pixels.
add_link_options(-Wl,-mllvm,-no-stack-coloring)

include(command/Codecs.cmake)
set(HITBOX_TOOLS ON)
set(HITBOX_ASSIMP OFF)
add_subdirectory(${root} hitbox EXCLUDE_FROM_ALL)
add_subdirectory(core)
add_subdirectory(command)
