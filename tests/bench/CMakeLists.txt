find_package(benchmark REQUIRED)
find_library(DETOUR_CROWD DetourCrowd REQUIRED)
add_executable(sandtable-bench main.cpp)
sandtable_add_sources(sandtable-bench)
target_link_libraries(sandtable-bench PRIVATE
    sandtable_widgets sandtable_threads benchmark::benchmark
    sandtable_bullet RecastNavigation::Recast RecastNavigation::Detour ${DETOUR_CROWD})
target_compile_definitions(sandtable-bench PRIVATE SANDTABLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(SANDTABLE_TESTS)
    add_test(NAME bench.BothSidesGiveTheSameAnswers
        COMMAND "${XVFB_RUN}" --auto-servernum $<TARGET_FILE:sandtable-bench> --check)
    set_tests_properties(bench.BothSidesGiveTheSameAnswers PROPERTIES RESOURCE_LOCK display)
    add_test(NAME bench.AnHourOfTheRtsSampleHoldsItsMemory COMMAND sandtable-bench --hour)
endif()
