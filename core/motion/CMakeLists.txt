sandtable_add_library(motion USES sandtable::agents sandtable::nav)
