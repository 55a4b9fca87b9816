cmake_minimum_required(VERSION 3.25)
project(HostedGuards LANGUAGES C)

if(NOT TARGET sandtable::agents)
    find_package(sandtable REQUIRED)
endif()
add_executable(hosted-guards main.c game.c grid.c)
target_compile_features(hosted-guards PRIVATE c_std_99)
target_link_libraries(hosted-guards PRIVATE sandtable::agents)
