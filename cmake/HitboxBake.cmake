# hitbox_bake(OUTPUT <file> ART <file or folder>... [OPTIONS <option>...] [TARGET <target>])
#
# Runs `hitbox bake` during the build, and again whenever a file that it read has changed.
#   OUTPUT   Relative to the current build folder. Its extension chooses the format.
#   ART      Art, tables or a recipe, relative to the current source folder.
#   OPTIONS  Passed on, such as --origin center.
#   TARGET   Is built after the bake, with the output's folder on its include path. It must be
#            defined in the calling folder. Without it, depend on the output yourself.
#
# The command is HITBOX_COMMAND if that is set, as a cross build needs, or else the one that came
# with the library, or else `hitbox` on the PATH.
function(hitbox_bake)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "OUTPUT;TARGET" "ART;OPTIONS")
  if(NOT arg_OUTPUT OR NOT arg_ART OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: hitbox_bake(OUTPUT file ART art... [OPTIONS ...] [TARGET target])")
  endif()

  if(NOT HITBOX_COMMAND AND TARGET hitbox::command AND NOT CMAKE_CROSSCOMPILING)
    set(command hitbox::command)
  else()
    find_program(HITBOX_COMMAND hitbox NO_CMAKE_FIND_ROOT_PATH)
    if(NOT HITBOX_COMMAND)
      message(FATAL_ERROR "hitbox_bake needs the hitbox command. Install it, name it with "
        "-DHITBOX_COMMAND=PATH, or build it along with the library with -DHITBOX_TOOLS=ON.")
    endif()
    set(command "${HITBOX_COMMAND}")
  endif()

  set(inputs)
  foreach(art IN LISTS arg_ART)
    cmake_path(ABSOLUTE_PATH art NORMALIZE)
    list(APPEND inputs "${art}")
  endforeach()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE
    OUTPUT_VARIABLE output)
  cmake_path(GET output PARENT_PATH folder)

  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND "${command}" bake ${inputs} ${arg_OPTIONS} -o "${output}" --depfile "${output}.d"
    DEPENDS "${command}" ${inputs}
    DEPFILE "${output}.d"
    COMMENT "Baking ${arg_OUTPUT}"
    VERBATIM)
  if(arg_TARGET)
    target_sources(${arg_TARGET} PRIVATE "${output}")
    target_include_directories(${arg_TARGET} PRIVATE "${folder}")
  endif()
endfunction()
