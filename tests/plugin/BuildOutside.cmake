# Copies the sample plugin and the public headers out of ROOT, and builds them there. It leaves in
# OUTPUT/plugins the plugin, and in OUTPUT/future/plugins one that claims a later interface.
cmake_minimum_required(VERSION 3.25)

execute_process(COMMAND mktemp -d OUTPUT_VARIABLE outside OUTPUT_STRIP_TRAILING_WHITESPACE
    COMMAND_ERROR_IS_FATAL ANY)
file(COPY "${ROOT}/samples/integrations/plugin/" "${ROOT}/core/include" DESTINATION "${outside}")

function(build_into prefix)
    foreach(arguments
            "-S;.;-B;build;-G;Ninja;-DSANDTABLE_INCLUDE_DIR=${outside}/include;-DCMAKE_CXX_FLAGS=-Wall -Wextra -Wshadow -Werror"
            "--build;build;--clean-first" "--install;build;--prefix;${prefix}")
        execute_process(COMMAND "${CMAKE_COMMAND}" ${arguments} WORKING_DIRECTORY "${outside}"
            COMMAND_ERROR_IS_FATAL ANY)
    endforeach()
endfunction()

file(REMOVE_RECURSE "${OUTPUT}/plugins" "${OUTPUT}/future")
build_into("${OUTPUT}")

# The C interface has to be C.
execute_process(COMMAND cc -std=c99 -Wall -Wextra -pedantic -Werror -fsyntax-only -x c
    "-I${outside}/include" "${outside}/include/sandtable/plugin.h" COMMAND_ERROR_IS_FATAL ANY)

file(READ "${outside}/include/sandtable/plugin.h" header)
string(REGEX REPLACE "#define ST_PLUGIN_VERSION [0-9]+" "#define ST_PLUGIN_VERSION 99" header "${header}")
file(WRITE "${outside}/include/sandtable/plugin.h" "${header}")
build_into("${OUTPUT}/future")
file(REMOVE_RECURSE "${outside}")
