sandtable_add_library(project USES sandtable::sim)
sandtable_embed_templates(sandtable_project "${PROJECT_SOURCE_DIR}/resources/templates")
