include(Sdk)

add_subdirectory(hosted)
sandtable_add_sdk_library(agents "Brains, senses and paths, for a game that moves its own actors"
    LAYERS ${hosted_layers} hosted_api)

if(SANDTABLE_RUNTIME)
    add_subdirectory(world)
    get_target_property(bullet sandtable_bullet INTERFACE_LINK_LIBRARIES)
    sandtable_add_sdk_library(runtime "The whole simulation"
        LAYERS ${hosted_layers} hosted_api ${world_layers} world_api
        NEEDS ${bullet} RecastNavigation::Recast RecastNavigation::Detour ${CMAKE_DL_LIBS})
endif()

add_library(sandtable_mcts INTERFACE)
add_library(sandtable::mcts ALIAS sandtable_mcts)
set_target_properties(sandtable_mcts PROPERTIES EXPORT_NAME mcts)
target_compile_features(sandtable_mcts INTERFACE cxx_std_20)
target_include_directories(sandtable_mcts INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_options(sandtable_mcts INTERFACE "$<$<PLATFORM_ID:Linux>:-pthread>")
if(SANDTABLE_INSTALL)
    install(TARGETS sandtable_mcts EXPORT sandtable COMPONENT sdk)
endif()

sandtable_install_sdk()
