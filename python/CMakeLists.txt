# solid2d._core, the compiled part of the Python package. pyproject.toml drives this.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(_core NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
solid2d_target(_core)
solid2d_unity(_core)
solid2d_build_for_speed(_core)
target_link_libraries(_core PRIVATE solid2d_check_command)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Calls within the core then go straight to their target, and no other extension's symbols can stand in for ours.
  target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)
  # The wheel then needs nothing of another machine but its C library.
  target_link_options(_core PRIVATE -static-libstdc++ -static-libgcc)
endif()

install(TARGETS _core LIBRARY DESTINATION solid2d COMPONENT python)
