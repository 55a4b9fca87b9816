find_package(Threads REQUIRED)
# It has the sample plugin's source in it, so that its code is watched too.
add_executable(sandtable-races main.cpp "${PROJECT_SOURCE_DIR}/samples/integrations/plugin/Workshop.cpp")
target_link_libraries(sandtable-races PRIVATE sandtable_project Threads::Threads)
target_compile_definitions(sandtable-races PRIVATE SANDTABLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
