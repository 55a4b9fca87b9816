# Fails if a file under ROOT includes a layer above its own, or a library that is another layer's;
# or if two headers define one type.
cmake_minimum_required(VERSION 3.25)

file(STRINGS "${ROOT}/core/CMakeLists.txt" declaration REGEX "^set\\(layers ")
string(REGEX REPLACE "^set\\(layers (.*)\\)$" "\\1" layers "${declaration}")
string(REPLACE " " ";" layers "${layers} widgets app")

# A pattern for the header, then the layers that may include it.
set(libraries
    "^Q[A-Zt]=widgets|app"
    "^(bt[A-Z]|bullet/|Bullet|LinearMath)=physics"
    "^(Recast|Detour|recastnavigation/)=bake"
    "^nlohmann/=base"
    "^(assimp/|pugixml|zlib|zstd)=import"
    "^(oneapi/)?tbb/=app"
    "^CLI/=app")

file(GLOB_RECURSE files RELATIVE "${ROOT}"
    "${ROOT}/core/*.h" "${ROOT}/core/*.cpp" "${ROOT}/widgets/*.h" "${ROOT}/widgets/*.cpp")
if(NOT files)
    message(FATAL_ERROR "There are no sources under ${ROOT}.")
endif()

foreach(file IN LISTS files)
    string(REGEX REPLACE "^(core/)?([^/]+)/.*" "\\2" layer "${file}")
    list(FIND layers "${layer}" height)
    file(STRINGS "${ROOT}/${file}" includes REGEX "^ *# *include")
    foreach(line IN LISTS includes)
        string(REGEX REPLACE "[^\"<]*[\"<]([^\">]+).*" "\\1" header "${line}")
        string(REGEX REPLACE "^(\\.\\./|core/)*([^/]+).*" "\\2" included "${header}")
        list(FIND layers "${included}" includedHeight)
        if(includedHeight GREATER height)
            message(SEND_ERROR "${file} includes ${header}, which is above ${layer}.")
        endif()
        foreach(library IN LISTS libraries)
            string(REPLACE "=" ";" rule "${library}")
            list(GET rule 0 pattern)
            list(GET rule 1 owners)
            if(header MATCHES "${pattern}" AND NOT layer MATCHES "^(${owners})$")
                message(SEND_ERROR "${file} includes ${header}, which is for ${owners} alone.")
            endif()
        endforeach()
    endforeach()
endforeach()

# No compiler sees both, and the linker would silently give one type the other's destructor.
list(FILTER files INCLUDE REGEX "\\.h$")
list(FILTER files EXCLUDE REGEX "^core/include/")
foreach(file IN LISTS files)
    file(STRINGS "${ROOT}/${file}" definitions REGEX "^(struct|class) [A-Za-z0-9]+ [^;]*{")
    list(FILTER definitions INCLUDE REGEX "^(struct|class) ")
    list(TRANSFORM definitions REPLACE "^[a-z]+ ([A-Za-z0-9]+).*" "\\1")
    file(STRINGS "${ROOT}/${file}" space REGEX "^namespace " LIMIT_COUNT 1)
    string(MAKE_C_IDENTIFIER "${space}" space)
    foreach(type IN LISTS definitions)
        if(DEFINED home_of_${space}${type})
            message(SEND_ERROR "${file} defines ${type}, as ${home_of_${space}${type}} does.")
        endif()
        set(home_of_${space}${type} "${file}")
    endforeach()
endforeach()
