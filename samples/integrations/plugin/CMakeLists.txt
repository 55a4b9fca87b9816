# A plugin needs Sandtable's public headers and nothing else. See docs/scripts.md.
cmake_minimum_required(VERSION 3.20)
project(Workshop LANGUAGES CXX)

set(SANDTABLE_INCLUDE_DIR "${CMAKE_CURRENT_SOURCE_DIR}/../../../core/include"
    CACHE PATH "The folder that holds sandtable/plugin.h")

add_library(workshop MODULE Workshop.cpp)
target_include_directories(workshop PRIVATE "${SANDTABLE_INCLUDE_DIR}")
target_compile_features(workshop PRIVATE cxx_std_20)
# Hidden symbols keep one build of the plugin from using an earlier one's, in the same editor.
set_target_properties(workshop PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden)
install(TARGETS workshop LIBRARY DESTINATION plugins)
