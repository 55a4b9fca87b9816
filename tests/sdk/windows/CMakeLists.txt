# A game that has Sandtable as a subdirectory. ./dev windows cross-builds it.
cmake_minimum_required(VERSION 3.25)
project(WindowsGame LANGUAGES C CXX)

add_subdirectory(../../.. sandtable EXCLUDE_FROM_ALL)
add_subdirectory(../../../samples/integrations/c c)
target_link_options(hosted-guards PRIVATE -static)

add_executable(sandtable-conformance ../../conformance/Runner.cpp)
target_compile_features(sandtable-conformance PRIVATE cxx_std_20)
target_link_libraries(sandtable-conformance PRIVATE sandtable::agents_shared)
target_link_options(sandtable-conformance PRIVATE -static)
set_target_properties(hosted-guards sandtable-conformance PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/sandtable/bin")
