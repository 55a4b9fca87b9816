sandtable_add_library(brain USES sandtable::base)
sandtable_collect_nodes(sandtable_brain brainNodeTypes)
