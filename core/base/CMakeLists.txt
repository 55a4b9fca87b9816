# A game that has one of these already keeps its own.
foreach(need "fmt;fmt::fmt-header-only" "glm;glm::glm" "nlohmann_json;nlohmann_json::nlohmann_json"
        "tl-expected;tl::expected")
    list(GET need 0 package)
    list(GET need 1 target)
    if(NOT TARGET ${target})
        find_package(${package} REQUIRED GLOBAL)
    endif()
endforeach()

# fmt as headers only: a game that links sandtable::agents gains no shared library.
sandtable_add_library(base
    USES fmt::fmt-header-only glm::glm tl::expected
    HIDES nlohmann_json::nlohmann_json)
target_include_directories(sandtable_base PUBLIC
    "${PROJECT_SOURCE_DIR}/core" "${PROJECT_SOURCE_DIR}/core/include")
