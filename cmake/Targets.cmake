# Settings for the project's own targets. None of them reaches a parent project.
function(solid2d_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /utf-8)
    # To clang-cl, /fp:precise allows a multiply and an add to be fused.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
  else()
    # These come after the user's flags, and so overrule any that would change results.
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow)
  endif()
  if(WIN32)
    # A folder compiled as one unit has more sections than a plain object file can hold.
    target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/bigobj,$<$<CXX_COMPILER_ID:GNU>:-Wa$<COMMA>-mbig-obj>>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # At -O3 these see faults that are not there, inside std::string and std::vector.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
  endif()
endfunction()

option(SOLID2D_UNITY "Compile the files of each folder as one" ON)

# Parsing the standard library costs more than most files do, so this builds several times faster. It also lets the
# compiler inline across a folder, with no link-time optimisation.
function(solid2d_unity target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SOLID2D_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# A static library solid2d::<name>, from these folders of src/.
function(solid2d_library name)
  add_library(solid2d_${name} STATIC)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.cpp)
    target_sources(solid2d_${name} PRIVATE ${sources})
  endforeach()
  add_library(solid2d::${name} ALIAS solid2d_${name})
  set_target_properties(solid2d_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_include_directories(solid2d_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  solid2d_target(solid2d_${name})
  solid2d_unity(solid2d_${name})
  # When GCC inlines across a link, the caller's -ffp-contract can replace ours.
  target_compile_options(solid2d_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-lto>)
endfunction()

# For code that is not in a frame's way, where -O3 would double the time that a build takes and gain nothing.
function(solid2d_build_quickly target)
  target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)
endfunction()

# The core marks what must be inlined itself, so -O3 only makes it slower to build. Loops are vectorised, but not
# single Vec2s: packing those stalls on the stores of their halves, which made a ray a third slower. GCC takes
# whatever follows a long chain of checks to be rare, and would compile the whole of a move for size.
function(solid2d_build_for_speed target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2> -ftree-vectorize -fno-tree-slp-vectorize
                                             $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>
                                             $<$<CXX_COMPILER_ID:GNU>:--param=hot-bb-frequency-fraction=1000000>)
  endif()
endfunction()
