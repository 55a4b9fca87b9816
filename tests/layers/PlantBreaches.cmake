# Shows that CheckLayers.cmake can fail, by giving it one breach of each kind.
cmake_minimum_required(VERSION 3.25)

foreach(breach
        "core/brain/A.h=\"sim/World.h\""
        "core/brain/A.h=\"../agents/Host.h\""
        "core/project/A.cpp=<QString>"
        "core/sim/A.cpp=<btBulletDynamicsCommon.h>"
        "core/agents/nodes/A.cpp=<DetourNavMesh.h>"
        "widgets/level/A.h=\"app/editor/MainWindow.h\"")
    string(REPLACE "=" ";" parts "${breach}")
    list(GET parts 0 file)
    list(GET parts 1 header)
    file(REMOVE_RECURSE "${SCRATCH}")
    file(COPY "${CMAKE_CURRENT_LIST_DIR}/../../core/CMakeLists.txt" DESTINATION "${SCRATCH}/core")
    file(WRITE "${SCRATCH}/${file}" "#include ${header}\n")
    execute_process(
        COMMAND "${CMAKE_COMMAND}" "-DROOT=${SCRATCH}" -P "${CMAKE_CURRENT_LIST_DIR}/CheckLayers.cmake"
        RESULT_VARIABLE result ERROR_VARIABLE output)
    if(result EQUAL 0 OR NOT output MATCHES "${file} includes")
        message(SEND_ERROR "The check let ${file} include ${header}.")
    endif()
endforeach()

file(WRITE "${SCRATCH}/core/sim/A.h" "struct Twin {\n};\n")
file(WRITE "${SCRATCH}/core/import/B.h" "class Twin : public Base {\n};\n")
execute_process(
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${SCRATCH}" -P "${CMAKE_CURRENT_LIST_DIR}/CheckLayers.cmake"
    ERROR_VARIABLE output)
if(NOT output MATCHES "defines Twin")
    message(SEND_ERROR "The check let two headers define one type.")
endif()
