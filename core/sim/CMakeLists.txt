sandtable_add_library(sim USES sandtable::motion sandtable::physics HIDES ${CMAKE_DL_LIBS})
target_include_directories(sandtable_sim PUBLIC "${PROJECT_SOURCE_DIR}/core/include")
