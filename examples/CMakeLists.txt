# The examples see the public headers alone, as your own game would.
include(${PROJECT_SOURCE_DIR}/cli/Libraries.cmake)
set(assets ${CMAKE_CURRENT_SOURCE_DIR}/assets)

add_executable(first_game first_game.cpp)
target_compile_definitions(first_game PRIVATE SDL_MAIN_HANDLED)
target_link_libraries(first_game PRIVATE solid2d::core ${sdl_libraries})

add_library(example_window STATIC window.cpp)
target_compile_definitions(example_window PRIVATE SDL_MAIN_HANDLED EXAMPLE_ASSETS="${assets}")
target_link_libraries(example_window PUBLIC solid2d::levels PRIVATE ${sdl_libraries})

foreach(game platformer adventure survivor)
  add_executable(${game} ${game}.cpp)
  target_link_libraries(${game} PRIVATE example_window)
endforeach()

if(SOLID2D_TESTS)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_test(NAME examples.first_game
             COMMAND xvfb-run -a ${PROJECT_SOURCE_DIR}/tests/docs/play_first_game $<TARGET_FILE:first_game>)
    set_tests_properties(examples.first_game PROPERTIES FAIL_REGULAR_EXPRESSION "solid2d:")
  endif()

  # runs/GAME.NAME.txt is a script for GAME. An error that a game ignored prints itself, and so fails the test too.
  file(GLOB runs CONFIGURE_DEPENDS runs/*.txt)
  foreach(run ${runs})
    cmake_path(GET run STEM game)
    cmake_path(GET run STEM LAST_ONLY name)
    add_test(NAME examples.${name} COMMAND ${game} ${run})
    set_tests_properties(examples.${name} PROPERTIES FAIL_REGULAR_EXPRESSION "solid2d:")
  endforeach()
  set_tests_properties(examples.adventure.save PROPERTIES FIXTURES_SETUP save_file)
  set_tests_properties(examples.adventure.load PROPERTIES FIXTURES_REQUIRED save_file)
endif()
