cmake_minimum_required(VERSION 3.24)

# npm needs the version written out in package.json, so that is the one place where it stands.
file(READ ${CMAKE_CURRENT_LIST_DIR}/package.json package_json)
string(JSON package_version GET "${package_json}" version)
project(solid2d VERSION ${package_version} LANGUAGES CXX)

option(SOLID2D_LEVELS "Build solid2d::levels, which reads level and scene files, and solid2d::check" ON)
include(CMakeDependentOption)
cmake_dependent_option(SOLID2D_CLI "Build the solid2d command" ${PROJECT_IS_TOP_LEVEL} SOLID2D_LEVELS OFF)
cmake_dependent_option(SOLID2D_EXAMPLES "Build the example games" ${PROJECT_IS_TOP_LEVEL} SOLID2D_CLI OFF)
option(SOLID2D_INSTALL "Add the rules that install and package solid2d" ${PROJECT_IS_TOP_LEVEL})
option(SOLID2D_FUZZ "Build the fuzzers, which need Clang" OFF)
option(SOLID2D_PYTHON "Build the Python extension, which needs nanobind" OFF)
option(SOLID2D_TESTS "Build the tests" OFF)
option(SOLID2D_BENCH "Build the benchmarks, which need Chipmunk, Box2D and Recast" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(cmake/Targets.cmake)

solid2d_library(core base geometry level space movement store events simulation snapshot world navigation draw)
solid2d_build_for_speed(solid2d_core)
set_source_files_properties(src/world/version.cpp PROPERTIES COMPILE_DEFINITIONS SOLID2D_VERSION="${PROJECT_VERSION}")

if(SOLID2D_LEVELS)
  include(cmake/Levels.cmake)
  include(cmake/Check.cmake)
endif()

if(SOLID2D_CLI)
  add_subdirectory(cli)
endif()

if(SOLID2D_PYTHON)
  add_subdirectory(python extension) # Not build/python, which is the environment.
endif()

if(SOLID2D_INSTALL)
  include(cmake/Install.cmake)
endif()

if(SOLID2D_BENCH)
  add_subdirectory(bench)
endif()

if(SOLID2D_FUZZ)
  add_subdirectory(fuzz)
endif()

if(SOLID2D_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(SOLID2D_EXAMPLES)
  add_subdirectory(examples)
endif()
