find_package(Recast REQUIRED GLOBAL)
sandtable_add_library(nav USES sandtable::terrain HIDES RecastNavigation::Recast)
