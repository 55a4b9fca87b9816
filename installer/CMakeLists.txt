# The component "application" is the .deb, and "sdk" is the archive.
include(GNUInstallDirs)
set(root "${PROJECT_SOURCE_DIR}")
set(manual "${CMAKE_INSTALL_DATADIR}/doc/sandtable")

install(TARGETS sandtable COMPONENT application)
install(DIRECTORY "${root}/samples" DESTINATION "${CMAKE_INSTALL_DATADIR}/sandtable"
    COMPONENT application PATTERN integrations EXCLUDE PATTERN plugins EXCLUDE)
install(DIRECTORY "${root}/samples/integrations" DESTINATION "${CMAKE_INSTALL_DATADIR}/sandtable"
    COMPONENT sdk REGEX "/(bin|obj|build|dist|node_modules)$" EXCLUDE)

install(DIRECTORY "${root}/build/api" DESTINATION "${manual}" COMPONENT sdk OPTIONAL)

# These are compiled into our binaries, so their notices go along. Debian keeps them here.
set(compiled_in libcli11-dev libexpected-dev libfmt-dev libglm-dev nlohmann-json3-dev)
foreach(component application sdk)
    install(DIRECTORY "${root}/docs/" DESTINATION "${manual}" COMPONENT ${component})
    install(FILES "${root}/LICENSE" DESTINATION "${manual}" RENAME copyright COMPONENT ${component})
    foreach(library IN LISTS compiled_in)
        install(FILES /usr/share/doc/${library}/copyright DESTINATION "${manual}/licences"
            RENAME ${library} COMPONENT ${component} OPTIONAL)
    endforeach()
endforeach()

function(sandtable_install_man_page name)
    set(packed "${CMAKE_CURRENT_BINARY_DIR}/${name}.1.gz")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name}.1)
    file(ARCHIVE_CREATE OUTPUT "${packed}" PATHS "${CMAKE_CURRENT_SOURCE_DIR}/${name}.1"
        FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
    install(FILES "${packed}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT application)
endfunction()

if(UNIX)
    sandtable_install_man_page(sandtable)
endif()
if(SANDTABLE_EDITOR)
    install(TARGETS sandtable-editor COMPONENT application)
endif()
if(SANDTABLE_EDITOR AND UNIX AND NOT APPLE)
    sandtable_install_man_page(sandtable-editor)
    install(FILES sandtable-editor.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications"
        COMPONENT application)
    install(FILES sandtable.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/mime/packages"
        COMPONENT application)
    install(FILES "${root}/resources/icons/sandtable.svg"
        DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps" COMPONENT application)
endif()

set(CPACK_PACKAGE_NAME sandtable)
set(CPACK_PACKAGE_CONTACT "The Sandtable authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "design, simulate and export game AI")
set(CPACK_PACKAGE_DESCRIPTION [[
Paint a level, wire behaviour trees and state machines, watch actors run them,
and export one JSON file that a game can run. This has the editor, the command
line and the samples.]])
set(CPACK_RESOURCE_FILE_LICENSE "${root}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_SOURCE_DIR}/Generators.cmake")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Qt loads these as plugins, so no linker lists them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-inter | fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libgl1-mesa-dri, qt6-image-formats-plugins, gstreamer1.0-plugins-base, gstreamer1.0-plugins-good")
include(CPack)
