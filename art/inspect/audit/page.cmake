# Joins the audit page's files into lists of bytes, for page.c to include. The page is one file, so
# the modules that it shares with the editor become one module, less their imports.
function(hitbox_join_page_files out)
  set(joined "")
  foreach(name IN LISTS ARGN)
    set(path ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} text)
    string(APPEND joined "${text}")
  endforeach()
  set(${out} "${joined}" PARENT_SCOPE)
endfunction()

function(hitbox_embed_page_text name text)
  string(HEX "${text}" bytes)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "${bytes}\n")
endfunction()

hitbox_join_page_files(html page.html)
hitbox_join_page_files(theme ../page/theme.css)
string(REPLACE "/* theme.css */" "${theme}" html "${html}")
hitbox_embed_page_text(page.html "${html}")

hitbox_join_page_files(script
  ../page/dom.js ../page/palette.js ../page/draw.js ../page/ranking.js page.js)
string(REGEX REPLACE "\nimport {[^}]*} from \"[^\"]*\";" "" script "${script}")
hitbox_embed_page_text(page.js "${script}")
target_include_directories(hitbox-art PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
