sandtable_add_library(sim USES sandtable_motion sandtable_physics HIDES ${CMAKE_DL_LIBS})
set(build "Sandtable ${PROJECT_VERSION}, ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
target_compile_definitions(sandtable_sim PRIVATE
    "SANDTABLE_BUILD=\"${build}, ${CMAKE_SYSTEM_NAME} ${CMAKE_SYSTEM_PROCESSOR}\"")
