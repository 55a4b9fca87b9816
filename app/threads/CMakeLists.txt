find_package(TBB REQUIRED GLOBAL)
sandtable_add_library(threads USES sandtable_base HIDES TBB::tbb)
target_include_directories(sandtable_threads PUBLIC "${PROJECT_SOURCE_DIR}")
