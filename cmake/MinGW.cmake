# A toolchain for Windows x64, from Debian's MinGW.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)

# The hosted library's dependencies are headers alone, so Debian's own serve. They are linked into a
# folder of their own, since the C library's headers beside them would not.
set(headers "${CMAKE_BINARY_DIR}/headers")
file(MAKE_DIRECTORY "${headers}")
foreach(library fmt glm nlohmann tl)
    file(CREATE_LINK "/usr/include/${library}" "${headers}/${library}" SYMBOLIC)
endforeach()
foreach(target fmt::fmt-header-only glm::glm nlohmann_json::nlohmann_json tl::expected)
    if(NOT TARGET ${target})
        add_library(${target} INTERFACE IMPORTED GLOBAL)
        set_target_properties(${target} PROPERTIES
            INTERFACE_INCLUDE_DIRECTORIES "${headers}" INTERFACE_COMPILE_DEFINITIONS FMT_HEADER_ONLY)
    endif()
endforeach()
