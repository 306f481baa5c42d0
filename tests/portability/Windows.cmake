# For `cmake -C`: the Windows build that ./windows tests. It is a release build, made as quickly as one can be.
include(${CMAKE_CURRENT_LIST_DIR}/../../cmake/FromSources.cmake)

# The libraries and the command add their own optimisation. The tests, GoogleTest and SDL need none.
set(CMAKE_BUILD_TYPE Release CACHE STRING "")
set(CMAKE_C_FLAGS_RELEASE -DNDEBUG CACHE STRING "")
set(CMAKE_CXX_FLAGS_RELEASE -DNDEBUG CACHE STRING "")
# GNU ld takes ten seconds over each program, and Debian's mingw-w64 ignores -fuse-ld.
set(CMAKE_EXE_LINKER_FLAGS_RELEASE "-s -specs=${CMAKE_CURRENT_LIST_DIR}/lld.specs -fno-use-linker-plugin" CACHE STRING "")

set(SOLID2D_TESTS ON CACHE BOOL "")
set(SOLID2D_PROPERTY_CASES 25 CACHE STRING "")
# Debian has no build of RapidCheck for Windows.
foreach(part SOLID2D_RAPIDCHECK SOLID2D_EXAMPLES SOLID2D_INSTALL)
  set(${part} OFF CACHE BOOL "")
endforeach()

foreach(part AUDIO RENDER JOYSTICK HAPTIC HIDAPI POWER SENSOR LOCALE OPENGL OPENGLES VULKAN DIRECTX XINPUT WASAPI ASSEMBLY)
  set(SDL_${part} OFF CACHE BOOL "")
endforeach()
set(SDL_SHARED OFF CACHE BOOL "")
