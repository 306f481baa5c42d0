# Microsoft's headers are not at hand, so clang-cl compiles one line, with the project's flags and without.
cmake_minimum_required(VERSION 3.24)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(clang_cl LANGUAGES CXX)
include(../../../cmake/Targets.cmake)

file(WRITE ${PROJECT_BINARY_DIR}/sum.cpp "double sum(double a, double b, double c) { return a * b + c; }\n")
add_library(plain OBJECT ${PROJECT_BINARY_DIR}/sum.cpp)
add_library(ours OBJECT ${PROJECT_BINARY_DIR}/sum.cpp)
solid2d_target(ours)
