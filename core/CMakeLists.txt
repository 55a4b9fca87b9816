# Each layer uses only those before it. tests/layers/CheckLayers.cmake reads this line.
set(layers base brain agents terrain nav animation bundle stage bake motion physics sim api project import)

# What the two libraries of the SDK are made of.
set(hosted_layers base brain agents terrain nav animation bundle stage)
set(world_layers bake motion physics sim)

if(NOT SANDTABLE_RUNTIME)
    list(REMOVE_ITEM layers ${world_layers})
endif()
if(NOT SANDTABLE_TOOLS)
    list(REMOVE_ITEM layers project import)
endif()
foreach(layer IN LISTS layers)
    add_subdirectory(${layer})
endforeach()
