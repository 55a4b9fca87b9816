sandtable_add_library(hosted_api USES sandtable_stage)
target_compile_definitions(sandtable_hosted_api PRIVATE SANDTABLE_VERSION="${PROJECT_VERSION}")
