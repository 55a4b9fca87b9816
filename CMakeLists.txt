cmake_minimum_required(VERSION 3.25)
project(Sandtable VERSION 0.1.0 LANGUAGES CXX)

include(CMakeDependentOption)

# As a game's subdirectory, it builds only sandtable::agents unless it is asked for more.
option(SANDTABLE_RUNTIME "Build sandtable::runtime, which needs Recast and Bullet"
    ${PROJECT_IS_TOP_LEVEL})
option(SANDTABLE_INSTALL "Make rules to install the SDK" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(SANDTABLE_TOOLS "Build the command line" ${PROJECT_IS_TOP_LEVEL}
    SANDTABLE_RUNTIME OFF)
cmake_dependent_option(SANDTABLE_EDITOR "Build the editor, which needs Qt 6" ON SANDTABLE_TOOLS OFF)
option(SANDTABLE_TESTS "Build the tests, which need the editor and RapidCheck" OFF)
option(SANDTABLE_BENCHMARKS "Build sandtable-bench, which needs the editor and Google Benchmark" OFF)
option(SANDTABLE_RACES "Build sandtable-races, which is for ThreadSanitizer to watch" OFF)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(BuildSettings)
include(Targets)

add_subdirectory(core)
if(SANDTABLE_EDITOR)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg OpenGL Multimedia)
    add_subdirectory(widgets)
endif()
if(SANDTABLE_TOOLS)
    add_subdirectory(app)
endif()
if(SANDTABLE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(SANDTABLE_BENCHMARKS)
    add_subdirectory(tests/bench)
endif()
if(SANDTABLE_RACES)
    add_subdirectory(tests/races)
endif()
