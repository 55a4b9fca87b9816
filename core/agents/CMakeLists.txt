sandtable_add_library(agents USES sandtable_brain)
sandtable_collect(sandtable_agents agentNodeTypes nodes brain/NodeType.h)
