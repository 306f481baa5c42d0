# The level checks. Only the command uses them, so they are in no library that is installed.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/check/*.cpp)
add_library(solid2d_check STATIC ${sources})
solid2d_target(solid2d_check)
solid2d_unity(solid2d_check)
target_link_libraries(solid2d_check PUBLIC solid2d::levels)
