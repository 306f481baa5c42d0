include(FetchContent)
set(INSTALL_GTEST OFF)
set(gtest_force_shared_crt ON)
FetchContent_Declare(googletest GIT_REPOSITORY https://github.com/google/googletest.git GIT_TAG v1.15.2
                     FIND_PACKAGE_ARGS NAMES GTest)
FetchContent_Declare(rapidcheck GIT_REPOSITORY https://github.com/emil-e/rapidcheck.git
                     GIT_TAG ff6af6fc683159deb51c543b065eba14dfcf329b FIND_PACKAGE_ARGS)
FetchContent_MakeAvailable(googletest rapidcheck)

set(SOLID2D_PROPERTY_CASES 100 CACHE STRING "How many cases each property test tries")

# One program for each folder here, linked with the libraries named.
function(solid2d_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(test_${folder} ${sources})
  solid2d_target(test_${folder})
  solid2d_unity(test_${folder})
  target_compile_options(test_${folder} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  target_compile_definitions(test_${folder} PRIVATE SOLID2D_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_include_directories(test_${folder} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(test_${folder} PRIVATE GTest::gtest_main ${ARGN})
  add_test(NAME ${folder} COMMAND test_${folder})
  set_tests_properties(${folder} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=${SOLID2D_PROPERTY_CASES}")
endfunction()

solid2d_tests(core solid2d::core rapidcheck)
solid2d_tests(draw solid2d::core)
solid2d_tests(levels solid2d::levels GTest::gmock)
solid2d_tests(scene solid2d::levels)
solid2d_tests(docs solid2d::levels)

include(portability/Driver.cmake)

if(SOLID2D_CLI)
  solid2d_tests(viewer solid2d_commands)
  solid2d_tests(check solid2d_check)
  add_test(NAME check_command COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/check/test_command.py $<TARGET_FILE:solid2d>)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_test(NAME window COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/viewer/test_command.py $<TARGET_FILE:solid2d>)
  endif()
endif()
