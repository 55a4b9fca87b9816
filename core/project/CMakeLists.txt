sandtable_add_library(project USES sandtable_sim)
sandtable_embed_templates(sandtable_project "${PROJECT_SOURCE_DIR}/resources/templates")
