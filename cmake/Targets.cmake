# Adds every source below the current folder to a target, so that a new file needs no listing.
function(sandtable_add_sources target)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    target_sources(${target} PRIVATE ${sources})
endfunction()

# Makes the current folder the library sandtable_NAME. USES may show in its headers, HIDES may not.
function(sandtable_add_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;HIDES")
    add_library(sandtable_${name} STATIC)
    sandtable_add_sources(sandtable_${name})
    target_link_libraries(sandtable_${name} PUBLIC ${arg_USES} PRIVATE ${arg_HIDES})
endfunction()

# Generates FUNCTION, which calls describeNAME() for each FOLDER/NAME.cpp, and gives a list of the
# type that HEADER is named after. A list of static registrars would be a mutable global, and a
# static library would drop them.
function(sandtable_collect target function folder header)
    file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cpp)
    cmake_path(GET header STEM type)
    set(declarations "")
    set(calls "")
    foreach(file IN LISTS files)
        cmake_path(GET file STEM name)
        string(APPEND declarations "${type} describe${name}();\n")
        string(APPEND calls "describe${name}(), ")
    endforeach()
    configure_file("${PROJECT_SOURCE_DIR}/cmake/Collected.cpp.in" ${type}List.cpp @ONLY)
    target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${type}List.cpp")
endfunction()

# Generates templateFiles(), which holds the text of every file below FOLDER.
function(sandtable_embed_templates target folder)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*")
    set(entries "")
    foreach(file IN LISTS files)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${file}")
        file(READ "${folder}/${file}" text)
        string(APPEND entries "{\"${file}\", R\"embedded(${text})embedded\"},\n")
    endforeach()
    configure_file("${PROJECT_SOURCE_DIR}/cmake/TemplateFiles.cpp.in" TemplateFiles.cpp @ONLY)
    target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/TemplateFiles.cpp")
endfunction()
