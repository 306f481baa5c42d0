# solid2d.wasm: both libraries and the exports that web/src calls. ./configure sets it up.
cmake_minimum_required(VERSION 3.24)
project(solid2d_wasm LANGUAGES C CXX)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
get_filename_component(root ../.. ABSOLUTE)
# Engines unroll loops themselves.
add_compile_options(-fno-unroll-loops)
add_subdirectory(${root} solid2d)

target_compile_definitions(solid2d_levels PRIVATE PUGIXML_NO_EXCEPTIONS)
# The file readers are in no frame's way.
target_compile_options(solid2d_levels PRIVATE -Oz)
# There is no disk here: JavaScript supplies the files.
set_source_files_properties(${root}/src/formats/disk.cpp ${root}/src/scene/disk.cpp
  TARGET_DIRECTORY solid2d_levels PROPERTIES HEADER_FILE_ONLY ON)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(solid2d_wasm ${sources})
solid2d_target(solid2d_wasm)
solid2d_unity(solid2d_wasm)
solid2d_build_for_speed(solid2d_wasm)
target_include_directories(solid2d_wasm PRIVATE ${root}/src)
target_link_libraries(solid2d_wasm PRIVATE solid2d::levels)

# -O0 keeps clang from running whichever wasm-opt is on the PATH. With the stack first, an overflow traps, and with
# 2 GiB at most, no address is negative in JavaScript.
target_link_options(solid2d_wasm PRIVATE -O0 -mexec-model=reactor
  LINKER:--strip-all,--compress-relocations,--export=__stack_pointer
  LINKER:--stack-first,-z,stack-size=1048576,--max-memory=2147483648)
set_target_properties(solid2d_wasm PROPERTIES OUTPUT_NAME solid2d SUFFIX .wasm)
