# What cmake --install installs, and the .deb made of the same.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hitbox)

set(targets hitbox)
foreach(optional hitbox-shared hitbox-art-shared hitbox-cli)
  if(TARGET ${optional})
    list(APPEND targets ${optional})
  endif()
endforeach()
install(TARGETS ${targets} EXPORT hitbox-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT hitbox-targets NAMESPACE hitbox:: DESTINATION ${package_folder})
install(DIRECTORY ../include/hitbox TYPE INCLUDE)
install(FILES ../LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY ../docs TYPE DOC)
install(FILES ../README.md ../CHANGELOG.md TYPE DOC)

configure_package_config_file(hitbox-config.cmake.in hitbox-config.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(hitbox-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ../cmake/HitboxBake.cmake ${CMAKE_CURRENT_BINARY_DIR}/hitbox-config.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/hitbox-config-version.cmake DESTINATION ${package_folder})

# Paths are relative to the file, so that it holds for any --prefix.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
  ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(hitbox.pc.in hitbox.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/hitbox.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(HITBOX_TOOLS)
  install(TARGETS hitbox-art)
  list(JOIN HITBOX_ART_LIBRARIES " -l" art_libraries)
  configure_file(hitbox-art.pc.in hitbox-art.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/hitbox-art.pc
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  install(FILES hitbox.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
    RENAME hitbox)
endif()

if(HITBOX_TOOLS AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT hitbox.1
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/make-man-page $<TARGET_FILE:hitbox-cli> hitbox.1
    DEPENDS hitbox-cli make-man-page
    VERBATIM)
  add_custom_target(hitbox-man-page ALL DEPENDS hitbox.1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/hitbox.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "pixel-perfect hit detection for games")
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "A C library and a command that tell a game what hit what.")
  set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The hitbox authors")
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libmicrohttpd12) # Loaded at run time, so not found for us.
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
