include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The names by which a linker finds LIBRARIES, which may be files, names or imported targets.
function(sandtable_library_names result)
    set(names "")
    foreach(library IN LISTS ARGN)
        string(REGEX REPLACE "^.*(::|/lib|/)" "" name "${library}")
        string(REGEX REPLACE "\\.(so|a|lib|dylib)$" "" name "${name}")
        list(APPEND names "${name}")
    endforeach()
    set(${result} "${names}" PARENT_SCOPE)
endfunction()

# Makes sandtable::NAME, which is static, and sandtable::NAME_shared, each from the objects of
# LAYERS. NEEDS are the other libraries that those call.
function(sandtable_add_sdk_library name description)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "LAYERS;NEEDS")
    list(TRANSFORM arg_LAYERS REPLACE "(.+)" "$<TARGET_OBJECTS:sandtable_\\1>" OUTPUT_VARIABLE objects)
    sandtable_library_names(needs ${arg_NEEDS})

    set(static sandtable_sdk_${name})
    set(shared sandtable_sdk_${name}_shared)
    add_library(${static} STATIC ${objects})
    add_library(${shared} SHARED ${objects})
    foreach(target ${static} ${shared})
        string(REPLACE sandtable_sdk_ "" public ${target})
        add_library(sandtable::${public} ALIAS ${target})
        set_target_properties(${target} PROPERTIES
            OUTPUT_NAME sandtable_${name} EXPORT_NAME ${public} LINKER_LANGUAGE CXX
            ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
            LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
        target_include_directories(${target} INTERFACE
            "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>"
            "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
    endforeach()

    target_link_libraries(${static} INTERFACE
        "$<BUILD_INTERFACE:${arg_NEEDS}>" "$<INSTALL_INTERFACE:${needs}>")
    target_link_libraries(${shared} PRIVATE ${arg_NEEDS})
    set_target_properties(${shared} PROPERTIES SOVERSION 1)
    if(MSVC)
        # The DLL's import library would otherwise have the same name.
        set_target_properties(${static} PROPERTIES OUTPUT_NAME sandtable_${name}_static)
    else()
        target_link_libraries(${static} INTERFACE
            "$<$<LINK_LANGUAGE:C>:$<IF:$<PLATFORM_ID:Darwin>,c++,stdc++>;m>")
    endif()
    if(MINGW)
        # One DLL with no others beside it, under the name that C# looks for.
        set_target_properties(${shared} PROPERTIES PREFIX "")
        target_link_options(${shared} PRIVATE -static)
    elseif(UNIX AND NOT APPLE)
        set(exports "${PROJECT_SOURCE_DIR}/cmake/exports.map")
        target_link_options(${shared} PRIVATE "LINKER:--version-script=${exports}")
        # Clang links a sanitizer's runtime into the program alone.
        if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
            target_link_options(${shared} PRIVATE "LINKER:--no-undefined")
        endif()
        set_target_properties(${shared} PROPERTIES LINK_DEPENDS "${exports}")
    endif()

    if(SANDTABLE_INSTALL)
        install(TARGETS ${static} ${shared} EXPORT sandtable COMPONENT sdk)
        list(TRANSFORM needs PREPEND -l)
        list(JOIN needs " " needs)
        file(RELATIVE_PATH up "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
        configure_file("${PROJECT_SOURCE_DIR}/cmake/sandtable.pc.in" sandtable-${name}.pc @ONLY)
        install(FILES "${CMAKE_CURRENT_BINARY_DIR}/sandtable-${name}.pc"
            DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig" COMPONENT sdk)
    endif()
endfunction()

function(sandtable_install_sdk)
    if(NOT SANDTABLE_INSTALL)
        return()
    endif()
    set(package "${CMAKE_INSTALL_LIBDIR}/cmake/sandtable")
    set(shared "${CMAKE_INSTALL_DATADIR}/sandtable")
    install(EXPORT sandtable NAMESPACE sandtable:: FILE sandtable-config.cmake
        DESTINATION "${package}" COMPONENT sdk)
    write_basic_package_version_file(sandtable-config-version.cmake COMPATIBILITY AnyNewerVersion)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/sandtable-config-version.cmake"
        DESTINATION "${package}" COMPONENT sdk)
    install(DIRECTORY "${PROJECT_SOURCE_DIR}/core/include/sandtable" TYPE INCLUDE COMPONENT sdk)
    install(DIRECTORY "${PROJECT_SOURCE_DIR}/resources/schemas" "${PROJECT_SOURCE_DIR}/conformance"
        "${PROJECT_SOURCE_DIR}/core/api/csharp" DESTINATION "${shared}" COMPONENT sdk
        PATTERN bin EXCLUDE PATTERN obj EXCLUDE)
endfunction()
