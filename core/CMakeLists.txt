# Each layer uses only those before it. tests/layers/CheckLayers.cmake reads this line.
set(layers base brain agents terrain nav motion physics sim project import)

foreach(layer IN LISTS layers)
    add_subdirectory(${layer})
endforeach()
add_library(sandtable::runtime ALIAS sandtable_sim)
