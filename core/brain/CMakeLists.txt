sandtable_add_library(brain USES sandtable_base)
sandtable_collect(sandtable_brain brainNodeTypes nodes brain/NodeType.h)
