find_package(Recast REQUIRED GLOBAL)
sandtable_add_library(bake USES sandtable_nav HIDES RecastNavigation::Recast RecastNavigation::Detour)
