sandtable_add_library(widgets USES sandtable_import Qt6::Widgets HIDES Qt6::Svg Qt6::OpenGL Qt6::Multimedia)
set_target_properties(sandtable_widgets PROPERTIES AUTOMOC ON)
target_include_directories(sandtable_widgets PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_definitions(sandtable_widgets PUBLIC QT_NO_KEYWORDS)
target_precompile_headers(sandtable_widgets PRIVATE <QtWidgets>)

set(resources "${PROJECT_SOURCE_DIR}/resources")
file(GLOB_RECURSE files CONFIGURE_DEPENDS "${resources}/icons/*" "${resources}/shaders/*"
    "${resources}/themes/*")
qt_add_resources(sandtable_widgets look PREFIX / BASE "${resources}" FILES ${files})

# The welcome page opens copies of these, so an installed editor needs no folder of samples.
file(GLOB_RECURSE files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/samples/*")
list(FILTER files EXCLUDE REGEX "/samples/(integrations|[^/]+/plugins)/")
qt_add_resources(sandtable_widgets samples PREFIX / BASE "${PROJECT_SOURCE_DIR}" FILES ${files})

file(GLOB_RECURSE files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*")
qt_add_resources(sandtable_widgets manual PREFIX / BASE "${PROJECT_SOURCE_DIR}" FILES ${files})
