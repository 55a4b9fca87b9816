find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
find_program(XVFB_RUN xvfb-run REQUIRED)

add_library(test_support STATIC support/Testing.cpp support/Scratch.cpp)
target_link_libraries(test_support PUBLIC Qt6::Test rapidcheck sandtable_base)
target_include_directories(test_support PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_definitions(test_support PUBLIC
    QT_NO_KEYWORDS
    SANDTABLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    SANDTABLE_BINARY_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_precompile_headers(test_support PRIVATE <QTest> <rapidcheck.h> <fmt/format.h>)

# One program for each folder, since linking is slow, and one CTest test for each NAMETest.cpp.
function(sandtable_add_tests folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "GUI" "" "USES")
    set(target ${folder}-tests)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_executable(${target} ${sources})
    target_link_libraries(${target} PRIVATE test_support ${arg_USES})
    set_target_properties(${target} PROPERTIES AUTOMOC ON)
    if(arg_GUI)
        target_precompile_headers(${target} PRIVATE <QTest> <QtWidgets> <rapidcheck.h>)
        set(launcher "${XVFB_RUN}" --auto-servernum "--server-args=-screen 0 1600x1000x24")
    else()
        target_sources(${target} PRIVATE support/main.cpp)
        target_precompile_headers(${target} REUSE_FROM test_support)
    endif()
    list(FILTER sources INCLUDE REGEX "Test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM class)
        add_test(NAME ${folder}.${class} COMMAND ${launcher} $<TARGET_FILE:${target}> ${class})
        if(arg_GUI)
            # Two xvfb-runs that start together can pick the same display. Freed memory is overwritten,
            # so that a widget that is used after its end fails every time.
            set_tests_properties(${folder}.${class} PROPERTIES
                RESOURCE_LOCK display
                ENVIRONMENT "QT_QPA_PLATFORM=xcb;QTEST_DISABLE_STACK_DUMP=1;MALLOC_PERTURB_=165")
        endif()
    endforeach()
endfunction()

file(GLOB rig_sources CONFIGURE_DEPENDS support/brains/*.cpp)
add_library(brain_rig STATIC ${rig_sources})
target_link_libraries(brain_rig PUBLIC sandtable_brain)
target_include_directories(brain_rig PUBLIC "${PROJECT_SOURCE_DIR}")

# Each links its own layer alone, which shows that the layer needs none above it.
foreach(layer base brain agents terrain motion physics animation project import)
    sandtable_add_tests(${layer} USES sandtable_${layer})
endforeach()
target_link_libraries(brain-tests PRIVATE brain_rig)
find_package(assimp REQUIRED)
find_package(ZLIB REQUIRED)
target_link_libraries(import-tests PRIVATE assimp::assimp ZLIB::ZLIB)
sandtable_add_tests(mcts USES sandtable::mcts)
sandtable_add_tests(nav USES sandtable_bake)
sandtable_add_tests(sim USES sandtable_project sandtable_threads)
sandtable_add_tests(api USES sandtable_world_api sandtable_project RecastNavigation::Detour)
sandtable_add_tests(cli USES sandtable_import)
sandtable_add_tests(gui GUI USES sandtable_editor sandtable_hosted_api)
sandtable_add_tests(fuzz USES sandtable_import brain_rig)
# It takes minutes, and what it hits depends on timing, so it has a test preset of its own.
set_tests_properties(gui.MonkeyTest PROPERTIES TIMEOUT 3000 LABELS monkey)
set_property(TEST gui.MonkeyTest APPEND PROPERTY ENVIRONMENT QTEST_FUNCTION_TIMEOUT=3000000)
add_dependencies(cli-tests sandtable sandtable-editor)
add_dependencies(gui-tests sandtable)

add_subdirectory(conformance)

# Only the preset "sanitize" can link it.
add_executable(sandtable-fuzz EXCLUDE_FROM_ALL
    fuzz/libfuzzer/main.cpp fuzz/Mutation.cpp fuzz/Seeds.cpp fuzz/Targets.cpp)
target_link_libraries(sandtable-fuzz PRIVATE test_support sandtable_import brain_rig)
target_link_options(sandtable-fuzz PRIVATE -fsanitize=fuzzer)

# For the linter. The sdk.mcts test builds it as a user would.
add_executable(board-games EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/samples/integrations/mcts/main.cpp")
target_link_libraries(board-games PRIVATE sandtable::mcts)

foreach(part c cpp mcts guides stubs csharp frozen)
    add_test(NAME sdk.${part}
        COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/sdk/installed.sh" "${PROJECT_BINARY_DIR}" ${part})
endforeach()
add_test(NAME package.BothProgramsRunASampleFromIt
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/package/packed.sh" "${PROJECT_BINARY_DIR}")
add_test(NAME web.TheTypeScriptRuntime COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/sdk/web.sh" test)
set_tests_properties(web.TheTypeScriptRuntime PROPERTIES
    ENVIRONMENT "SANDTABLE_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

# The sample plugin is built as a user's would be: elsewhere, from the public headers alone.
add_test(NAME plugin.BuildsOutsideTheTree
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DOUTPUT=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
        -P "${CMAKE_CURRENT_SOURCE_DIR}/plugin/BuildOutside.cmake")
set_tests_properties(plugin.BuildsOutsideTheTree PROPERTIES FIXTURES_SETUP plugins)
set_tests_properties(cli.PluginTest gui.ComponentsTest PROPERTIES FIXTURES_REQUIRED plugins)

set(check_layers -P "${CMAKE_CURRENT_SOURCE_DIR}/layers/CheckLayers.cmake")
add_test(NAME layers.NoneIncludesOneAboveIt
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" ${check_layers})
add_test(NAME layers.TheCheckFindsBreaches
    COMMAND "${CMAKE_COMMAND}" "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/breaches"
        -P "${CMAKE_CURRENT_SOURCE_DIR}/layers/PlantBreaches.cmake")
add_test(NAME layers.CoreConfiguresWithoutQt
    COMMAND "${CMAKE_COMMAND}" --preset headless --fresh -B "${CMAKE_CURRENT_BINARY_DIR}/headless"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
