include(${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake)

# Everything but main.cpp is a library, so that tests can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
get_target_property(shared solid2d_check_command SOURCES)
list(REMOVE_ITEM sources ${shared})
add_library(solid2d_commands STATIC ${sources})
solid2d_target(solid2d_commands)
solid2d_unity(solid2d_commands)
solid2d_build_quickly(solid2d_commands)
target_include_directories(solid2d_commands PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(solid2d_commands PUBLIC SDL_MAIN_HANDLED)
target_link_libraries(solid2d_commands PUBLIC solid2d_check_command ${sdl_libraries})

add_executable(solid2d main.cpp)
solid2d_target(solid2d)
target_link_libraries(solid2d PRIVATE solid2d_commands CLI11::CLI11)
# Parsing arguments takes no time, and optimising CLI11 takes a lot.
target_compile_options(solid2d PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
set_target_properties(solid2d PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
