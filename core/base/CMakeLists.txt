find_package(fmt REQUIRED GLOBAL)
find_package(glm REQUIRED GLOBAL)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(tl-expected REQUIRED GLOBAL)

# fmt as headers only: a game that links sandtable::agents gains no shared library.
sandtable_add_library(base
    USES fmt::fmt-header-only glm::glm tl::expected
    HIDES nlohmann_json::nlohmann_json)
target_include_directories(sandtable_base PUBLIC
    "${PROJECT_SOURCE_DIR}/core" "${PROJECT_SOURCE_DIR}/core/include")
