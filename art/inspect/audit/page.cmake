# Turns the audit page's files into lists of bytes, for page.c to include.
foreach(name page.html page.js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/${name})
  file(READ ${CMAKE_CURRENT_LIST_DIR}/${name} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "${bytes}\n")
endforeach()
target_include_directories(hitbox-art PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
