# Provides RecastNavigation::Recast and RecastNavigation::Detour.
# Upstream installs a package config; Debian ships the bare headers and libraries.
find_package(recastnavigation CONFIG QUIET)
if(recastnavigation_FOUND)
    set(Recast_FOUND TRUE)
    return()
endif()

find_path(Recast_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
find_library(Recast_Recast_LIBRARY Recast)
find_library(Recast_Detour_LIBRARY Detour)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Recast
    REQUIRED_VARS Recast_Recast_LIBRARY Recast_Detour_LIBRARY Recast_INCLUDE_DIR)

foreach(part Recast Detour)
    if(Recast_FOUND AND NOT TARGET RecastNavigation::${part})
        add_library(RecastNavigation::${part} UNKNOWN IMPORTED)
        set_target_properties(RecastNavigation::${part} PROPERTIES
            IMPORTED_LOCATION "${Recast_${part}_LIBRARY}"
            INTERFACE_INCLUDE_DIRECTORIES "${Recast_INCLUDE_DIR}")
    endif()
endforeach()
