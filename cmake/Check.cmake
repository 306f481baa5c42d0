# solid2d::check: the level checker.
solid2d_library(check check)
solid2d_build_for_speed(solid2d_check)
target_link_libraries(solid2d_check PUBLIC solid2d::levels)

# The command `check`, with no disk, terminal or pictures of its own, so that the npm and Python packages run it too.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cli/check/*.cpp)
foreach(file command level_flags numbers player_flags)
  list(APPEND sources ${PROJECT_SOURCE_DIR}/cli/${file}.cpp)
endforeach()
add_library(solid2d_check_command STATIC EXCLUDE_FROM_ALL ${sources})
solid2d_target(solid2d_check_command)
solid2d_build_quickly(solid2d_check_command)
set_target_properties(solid2d_check_command PROPERTIES
  POSITION_INDEPENDENT_CODE ON UNITY_BUILD ${SOLID2D_UNITY} UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(solid2d_check_command PUBLIC ${PROJECT_SOURCE_DIR}/cli)
target_link_libraries(solid2d_check_command PUBLIC solid2d::check)
