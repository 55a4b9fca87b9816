sandtable_add_library(terrain USES sandtable::base)
