cmake_minimum_required(VERSION 3.25)
project(BoardGames LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()
find_package(sandtable REQUIRED)

add_executable(board-games main.cpp)
target_link_libraries(board-games PRIVATE sandtable::mcts)
