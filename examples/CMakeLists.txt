# Each C file here is a program on the core alone, and a test that passes when it exits 0.
# Programs run from the project's root. Those that need more have a folder of their own.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
find_package(Threads REQUIRED)

file(GLOB programs CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS programs)
  cmake_path(GET source STEM name)
  add_executable(example-${name} ${source})
  set_target_properties(example-${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(example-${name} PRIVATE hitbox Threads::Threads m)
  if(HITBOX_TESTS)
    add_test(NAME example-${name} COMMAND example-${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
endforeach()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
