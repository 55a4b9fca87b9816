cmake_minimum_required(VERSION 3.25)
project(CppSamples LANGUAGES CXX)

find_package(sandtable REQUIRED)

add_executable(whole-world WholeWorld.cpp)
target_compile_features(whole-world PRIVATE cxx_std_17)
target_link_libraries(whole-world PRIVATE sandtable::runtime)

add_executable(flock-in-a-maze FlockInAMaze.cpp)
target_compile_features(flock-in-a-maze PRIVATE cxx_std_20)
target_link_libraries(flock-in-a-maze PRIVATE sandtable::agents_shared)
