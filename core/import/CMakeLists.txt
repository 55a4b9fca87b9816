find_package(assimp REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

if(TARGET zstd::libzstd_shared)
    set(zstd zstd::libzstd_shared)
else()
    set(zstd zstd::libzstd_static)
endif()
sandtable_add_library(import
    USES sandtable_project pugixml::pugixml
    HIDES assimp::assimp ZLIB::ZLIB ${zstd})
