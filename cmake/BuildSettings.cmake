set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
# Half of a small batch's time goes on the templates that every other batch has too.
if(NOT DEFINED CMAKE_UNITY_BUILD_BATCH_SIZE)
    set(CMAKE_UNITY_BUILD_BATCH_SIZE 64)
endif()

# With the compiler's macros, moc 6.4 reads into <concepts> and fails to parse it.
set(CMAKE_AUTOMOC_COMPILER_PREDEFINES OFF)
# Otherwise a target with Qt in it waits for every library that it links.
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)

if(WIN32)
    add_compile_definitions(SANDTABLE_BUILDING NOMINMAX)
endif()
if(MSVC)
    add_compile_options(/W4 /fp:precise /utf-8)
else()
    # A fused multiply-add rounds differently, so decisions would depend on the processor.
    add_compile_options(-ffp-contract=off)
    # Otherwise position-independent code inlines no function that another library could replace.
    add_compile_options(-fno-semantic-interposition)
    # Descriptors are designated initialisers that leave out what they do not need.
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
    # GCC takes every source of a unity build for a header.
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()

find_program(SANDTABLE_CCACHE ccache)
if(SANDTABLE_CCACHE AND UNIX AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Without the sloppiness, ccache refuses every file that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        env CCACHE_SLOPPINESS=pch_defines,time_macros "${SANDTABLE_CCACHE}")
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold SANDTABLE_HAS_MOLD)
if(SANDTABLE_HAS_MOLD AND UNIX)
    add_link_options(-fuse-ld=mold)
endif()
