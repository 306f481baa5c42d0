# solid2d.wasm: both libraries and the exports that web/src calls. ./configure sets it up.
cmake_minimum_required(VERSION 3.24)
project(solid2d_wasm LANGUAGES C CXX)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Oz -flto -fmerge-all-constants
  "$<$<COMPILE_LANGUAGE:CXX>:-fno-threadsafe-statics;-fno-c++-static-destructors;-fno-sized-deallocation>"
  "$<$<COMPILE_LANGUAGE:CXX>:-include${CMAKE_CURRENT_LIST_DIR}/small_sort.hpp>")
get_filename_component(root ../.. ABSOLUTE)
add_subdirectory(${root} solid2d)

# These leave out stdio, and the libraries' larger and faster variants.
target_compile_definitions(solid2d_levels PRIVATE
  PUGIXML_NO_EXCEPTIONS BUILDFIXED DYNAMIC_CRC_TABLE Z_TESTN=1 Z_TESTW=4
  HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT ZSTD_NO_INLINE ZSTD_STRIP_ERROR_STRINGS)
set(native_only formats/disk formats/json_text scene/disk scene/write)
list(TRANSFORM native_only REPLACE ".+" "${root}/src/\\0.cpp")
set_source_files_properties(${native_only} TARGET_DIRECTORY solid2d_levels PROPERTIES HEADER_FILE_ONLY ON)

# All is compiled for size but what runs for every body in every frame.
set(hot world/runs)
list(TRANSFORM hot REPLACE ".+" "${root}/src/\\0.cpp")
set_source_files_properties(${hot} TARGET_DIRECTORY solid2d_core PROPERTIES HEADER_FILE_ONLY ON)
add_library(solid2d_hot OBJECT ${hot} frame.cpp)
target_compile_options(solid2d_hot PRIVATE -O2 -fno-vectorize -fno-unroll-loops)

add_executable(solid2d_wasm
  levels.cpp queries.cpp runner.cpp runtime.cpp shapes.cpp text.cpp values.cpp wire.cpp world.cpp)
foreach(target solid2d_hot solid2d_wasm)
  solid2d_target(${target})
  solid2d_unity(${target})
  target_include_directories(${target} PRIVATE ${root}/src)
  target_link_libraries(${target} PRIVATE solid2d::levels)
endforeach()
target_link_libraries(solid2d_wasm PRIVATE solid2d_hot)

# Copies of a template that are not inlined stay alike, and cost gzip little once they are sorted together by name.
# So the compiler inlines only the smallest functions, and the linker none.
foreach(target solid2d_core solid2d_levels solid2d_wasm)
  target_compile_options(${target} PRIVATE
    -mllvm=-inline-instr-cost=1000 -mllvm=-inline-call-penalty=2000 -mllvm=-inline-threshold=0)
endforeach()
# -O0 keeps clang from running wasm-opt in a way of its own. With 2 GiB at most, no address is negative. The stack
# ends short of 1 MiB so that the addresses of the data after it take three bytes.
target_link_options(solid2d_wasm PRIVATE -O0 -mexec-model=reactor
  LINKER:--lto-O2,--strip-debug,--keep-section=name,--export=__stack_pointer
  LINKER:--stack-first,--max-memory=2147483648,-z,stack-size=983040
  LINKER:--mllvm=-inline-threshold=-20000,--mllvm=-enable-merge-functions,--mllvm=-disable-lsr
  LINKER:--mllvm=-disable-machine-licm,--mllvm=-disable-tail-duplicate,--mllvm=-disable-early-taildup
  LINKER:--wrap=strtod,--wrap=strtoll,--wrap=strtoull,--wrap=snprintf
  LINKER:--wrap=_ZNSt3__29to_stringEm,--wrap=_ZNSt3__29to_stringEi) # std::to_string
set_target_properties(solid2d_wasm PROPERTIES OUTPUT_NAME linked SUFFIX .wasm)

execute_process(COMMAND wasm-opt --help OUTPUT_VARIABLE passes)
string(REGEX MATCH --reorder-functions-by-name sort_by_name "${passes}")
# Alignments are only hints, and compress best when all are the same.
add_custom_command(TARGET solid2d_wasm POST_BUILD COMMAND wasm-opt linked.wasm -o solid2d.wasm
  --traps-never-happen --low-memory-unused --one-caller-inline-max-function-size=20 --always-inline-max-function-size=4
  -Oz --flatten --rereloop -Oz -Oz --dealign ${sort_by_name} --strip-producers --strip-target-features
  --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext --enable-mutable-globals
  --enable-reference-types)
