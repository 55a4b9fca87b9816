# Module mode: Bullet's own config file gives a relative include path.
find_package(Bullet MODULE REQUIRED)
sandtable_add_library(physics USES sandtable::base HIDES
    ${BULLET_DYNAMICS_LIBRARY} ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})
target_include_directories(sandtable_physics SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
