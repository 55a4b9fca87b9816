sandtable_add_library(import USES sandtable::project)
