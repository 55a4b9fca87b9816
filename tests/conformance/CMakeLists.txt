add_executable(sandtable-conformance Runner.cpp)
target_link_libraries(sandtable-conformance PRIVATE sandtable::agents_shared)
add_test(NAME conformance.TheCApiPassesTheKit
    COMMAND sandtable-conformance "${PROJECT_SOURCE_DIR}/conformance")

add_executable(sandtable-random-cases RandomCases.cpp)
target_link_libraries(sandtable-random-cases PRIVATE brain_rig sandtable_bundle)
