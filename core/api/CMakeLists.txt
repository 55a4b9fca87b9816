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
sandtable_install_sdk()
