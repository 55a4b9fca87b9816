# Module mode: Bullet's own config file gives a relative include path.
find_package(Bullet MODULE REQUIRED)
set(bullet ${BULLET_DYNAMICS_LIBRARY} ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})

# Both precisions export the same names, so one program cannot hold the two.
option(SANDTABLE_BULLET_DOUBLE "Use Bullet's double-precision libraries if they are there" ON)
find_library(BULLET_DYNAMICS_DOUBLE BulletDynamics-float64)
find_library(BULLET_COLLISION_DOUBLE BulletCollision-float64)
find_library(BULLET_MATH_DOUBLE LinearMath-float64)
set(precision "")
if(SANDTABLE_BULLET_DOUBLE AND BULLET_DYNAMICS_DOUBLE AND BULLET_COLLISION_DOUBLE
        AND BULLET_MATH_DOUBLE)
    set(bullet ${BULLET_DYNAMICS_DOUBLE} ${BULLET_COLLISION_DOUBLE} ${BULLET_MATH_DOUBLE})
    set(precision BT_USE_DOUBLE_PRECISION)
endif()

add_library(sandtable_bullet INTERFACE)
target_link_libraries(sandtable_bullet INTERFACE ${bullet})
target_compile_definitions(sandtable_bullet INTERFACE ${precision})
target_include_directories(sandtable_bullet SYSTEM INTERFACE ${BULLET_INCLUDE_DIRS})

sandtable_add_library(physics USES sandtable_bundle HIDES sandtable_bullet)
