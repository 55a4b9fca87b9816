#pragma once

#include "base/Shapes.h"
#include "base/Transform.h"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

namespace sandtable::physics {

inline constexpr Vec3 upwards{0.0, 1.0, 0.0};

inline btVector3 toBullet(const Vec3& vector) {
    const glm::vec<3, btScalar> parts(vector);
    return {parts.x, parts.y, parts.z};
}

inline btTransform toBullet(const Transform& place) {
    const glm::qua<btScalar> turn(place.rotation);
    return btTransform(btQuaternion(turn.x, turn.y, turn.z, turn.w), toBullet(place.position));
}

inline btDbvtVolume toBullet(const Box& box) {
    return btDbvtVolume::FromMM(toBullet(box.min), toBullet(box.max));
}

inline Vec3 fromBullet(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

inline Transform fromBullet(const btTransform& place) {
    const btQuaternion turn = place.getRotation();
    return {fromBullet(place.getOrigin()),
            glm::normalize(Quat(turn.w(), turn.x(), turn.y(), turn.z()))};
}

/// The box round a box that has been moved and turned.
inline Box boundsIn(const btTransform& place, const Box& box) {
    btVector3 least;
    btVector3 most;
    btTransformAabb(toBullet(box.min), toBullet(box.max), 0, place, least, most);
    return {fromBullet(least), fromBullet(most)};
}

inline Box sweptBox(const Box& box, const Vec3& travel) {
    return {box.min + glm::min(travel, 0.0), box.max + glm::max(travel, 0.0)};
}

/// Any number of threads may walk one tree.
template <class Visit>
void forEachLeaf(const btDbvt& tree, const Box& box, const Visit& visit) {
    struct Policy : btDbvt::ICollide {
        explicit Policy(const Visit& given) : visitLeaf(given) {}
        void Process(const btDbvtNode* leaf) override { visitLeaf(*leaf); }
        const Visit& visitLeaf;
    } policy(visit);
    tree.collideTV(tree.m_root, toBullet(box), policy);
}

/// A tree that is filled in order, as from a grid, comes out as deep as a list.
inline void balance(btDbvt& tree) {
    tree.optimizeTopDown(4);
}

} // namespace sandtable::physics
