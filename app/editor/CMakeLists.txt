# A library, so that the GUI tests drive the very window that ships.
sandtable_add_library(editor USES sandtable_widgets sandtable_threads)
set_target_properties(sandtable_editor PROPERTIES AUTOMOC ON)
target_compile_definitions(sandtable_editor PUBLIC SANDTABLE_VERSION="${PROJECT_VERSION}")

add_executable(sandtable-editor WIN32 main.cpp)
target_link_libraries(sandtable-editor PRIVATE sandtable_editor)
