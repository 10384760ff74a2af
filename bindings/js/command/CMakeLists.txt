# The whole command as one WebAssembly module. Node stands in for the disk and the server.
file(GLOB sources CONFIGURE_DEPENDS ${root}/cli/*.c ${root}/cli/commands/*.c)
list(FILTER sources EXCLUDE REGEX "/cli/serve[^/]*$")
add_executable(command ${sources} disk.c server.c)
get_target_property(libraries hitbox-cli LINK_LIBRARIES)
list(FILTER libraries EXCLUDE REGEX "PkgConfig")
target_include_directories(command PRIVATE ${root}/cli)
target_link_libraries(command PRIVATE ${libraries} codecs)
set_target_properties(command PROPERTIES SUFFIX .wasm)
# No game downloads it, so it goes without the link's optimiser, which is slow.
target_link_options(command PRIVATE -O1 -sEXPORTED_FUNCTIONS=_main,_malloc,_free
  -sINITIAL_MEMORY=32MB -sTOTAL_STACK=8MB -sMAXIMUM_MEMORY=2GB)
