# Only Assimp's headers are needed here. The library is loaded when a model is first read, as
# linking it would triple the time that every other command takes to start.
option(HITBOX_ASSIMP "Read skinned models, if Assimp is installed" ON)
find_path(ASSIMP_INCLUDE assimp/cimport.h)
find_library(ASSIMP_LIBRARY assimp)
if(HITBOX_ASSIMP AND ASSIMP_INCLUDE AND ASSIMP_LIBRARY)
  # Its structs change with its major version, so load the one that these headers describe.
  file(REAL_PATH ${ASSIMP_LIBRARY} assimp_file)
  string(REGEX REPLACE "(\\.so\\.[0-9]+)[.0-9]*$" "\\1" assimp_file ${assimp_file})
  set_property(SOURCE import/assimp/assimp.c import/assimp/files.c
    PROPERTY COMPILE_DEFINITIONS ART_ASSIMP_FILE="${assimp_file}")
  target_include_directories(hitbox-art SYSTEM PRIVATE ${ASSIMP_INCLUDE})
  target_link_libraries(hitbox-art PRIVATE ${CMAKE_DL_LIBS})
endif()
