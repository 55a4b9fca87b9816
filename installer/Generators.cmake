# CPack reads this once for each generator. Each packs one component.
list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build)
if(CPACK_GENERATOR STREQUAL "DEB")
    set(CPACK_INSTALL_CMAKE_PROJECTS "${build};Sandtable;application;/")
else()
    set(CPACK_INSTALL_CMAKE_PROJECTS "${build};Sandtable;sdk;/")
    set(CPACK_PACKAGE_FILE_NAME "sandtable-sdk-${CPACK_PACKAGE_VERSION}-${CPACK_SYSTEM_NAME}")
endif()
