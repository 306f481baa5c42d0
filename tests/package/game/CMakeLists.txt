# Somebody's game, which gets solid2d in the way that WAY names.
cmake_minimum_required(VERSION 3.24)
project(game LANGUAGES CXX)

function(global_settings out)
  get_directory_property(options COMPILE_OPTIONS)
  get_directory_property(definitions COMPILE_DEFINITIONS)
  set(${out} "${CMAKE_CXX_FLAGS}|${CMAKE_BUILD_TYPE}|${CMAKE_CXX_STANDARD}|${BUILD_SHARED_LIBS}|${options}|${definitions}"
      PARENT_SCOPE)
endfunction()
global_settings(before)

if(WAY STREQUAL "installed")
  find_package(solid2d REQUIRED)
elseif(WAY STREQUAL "installed_core")
  find_package(solid2d REQUIRED COMPONENTS core)
elseif(WAY STREQUAL "subdirectory")
  add_subdirectory(${SOLID2D_COPY} _deps/solid2d-build)
elseif(WAY STREQUAL "fetched")
  include(FetchContent)
  FetchContent_Declare(solid2d GIT_REPOSITORY ${SOLID2D_URL} GIT_TAG main)
  FetchContent_MakeAvailable(solid2d)
endif()

global_settings(after)
if(NOT before STREQUAL after)
  message(FATAL_ERROR "solid2d changed its parent's settings from ${before} to ${after}")
endif()
if(TARGET solid2d OR TARGET test_core OR SOLID2D_INSTALL)
  message(FATAL_ERROR "As a subproject, solid2d should add nothing but its libraries")
endif()

add_executable(core_only core_only.cpp)
target_link_libraries(core_only PRIVATE solid2d::core)

if(TARGET solid2d::levels)
  add_executable(game main.cpp)
  target_link_libraries(game PRIVATE solid2d::check)
endif()
