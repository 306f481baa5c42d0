# For `cmake -C`, in a cross build: compiles pugixml, zlib and zstd into solid2d::levels. Whatever has to be fetched is
# taken from the sources that scripts/setup has unpacked, if it is there.
cmake_policy(VERSION 3.24)
foreach(package pugixml ZLIB zstd)
  set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON CACHE BOOL "")
endforeach()

get_filename_component(unpacked ${CMAKE_CURRENT_LIST_DIR}/../build/tools/sources ABSOLUTE)
set(names PUGIXML ZLIB ZSTD NLOHMANN_JSON CLI11 SDL2 SDL2_IMAGE GOOGLETEST)
set(folders pugixml zlib zstd nlohmann-json3 cli11 sdl2 sdl2-image googletest)
foreach(name folder IN ZIP_LISTS names folders)
  if(EXISTS ${unpacked}/${folder})
    set(FETCHCONTENT_SOURCE_DIR_${name} ${unpacked}/${folder} CACHE PATH "")
  endif()
endforeach()
