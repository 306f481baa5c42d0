# solid2d::levels: the readers of level and scene files. Libraries that are not installed are fetched.
include(FetchContent)

# Only the sources are fetched, and what the readers need of them is compiled into solid2d::levels itself, so that
# no other project's targets, options or install rules enter a parent project.
function(solid2d_fetch_sources name repository tag)
  FetchContent_Declare(${name} URL https://github.com/${repository}/archive/refs/tags/${tag}.tar.gz
    DOWNLOAD_EXTRACT_TIMESTAMP ON SOURCE_SUBDIR no-project-here)
  FetchContent_MakeAvailable(${name})
  set(fetched ${${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

solid2d_library(levels formats scene load)
solid2d_build_quickly(solid2d_levels)
target_link_libraries(solid2d_levels PUBLIC solid2d::core)

target_compile_definitions(solid2d_levels PRIVATE JSON_NO_IO)
find_package(nlohmann_json 3.11 QUIET)
if(nlohmann_json_FOUND)
  target_link_libraries(solid2d_levels PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
else()
  solid2d_fetch_sources(nlohmann_json nlohmann/json v3.11.3)
  target_include_directories(solid2d_levels SYSTEM PRIVATE ${fetched}/single_include)
endif()

find_package(pugixml 1.11 QUIET)
if(pugixml_FOUND)
  target_link_libraries(solid2d_levels PRIVATE pugixml::pugixml)
else()
  solid2d_fetch_sources(pugixml zeux/pugixml v1.14)
  target_include_directories(solid2d_levels SYSTEM PRIVATE ${fetched}/src)
  target_compile_definitions(solid2d_levels PRIVATE PUGIXML_HEADER_ONLY PUGIXML_NO_XPATH PUGIXML_NO_STL)
endif()

find_package(ZLIB QUIET)
if(ZLIB_FOUND)
  target_link_libraries(solid2d_levels PRIVATE ZLIB::ZLIB)
else()
  enable_language(C)
  solid2d_fetch_sources(zlib madler/zlib v1.3.1)
  target_include_directories(solid2d_levels SYSTEM PRIVATE ${fetched})
  foreach(file adler32 crc32 inffast inflate inftrees zutil)
    target_sources(solid2d_levels PRIVATE ${fetched}/${file}.c)
  endforeach()
endif()

find_package(zstd CONFIG QUIET)
if(zstd_FOUND)
  target_link_libraries(solid2d_levels PRIVATE
    $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
else()
  enable_language(C)
  solid2d_fetch_sources(zstd facebook/zstd v1.5.6)
  file(GLOB zstd_sources ${fetched}/lib/common/*.c ${fetched}/lib/decompress/*.c)
  target_include_directories(solid2d_levels SYSTEM PRIVATE ${fetched}/lib)
  target_sources(solid2d_levels PRIVATE ${zstd_sources})
  target_compile_definitions(solid2d_levels PRIVATE ZSTD_DISABLE_ASM)
endif()
