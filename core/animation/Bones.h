#pragma once

#include "base/Json.h"
#include "base/Transform.h"

namespace sandtable {

struct Bone {
    std::string name;
    int parent = -1; ///< It comes earlier. Only the first has none.
    Transform rest;  ///< In its parent's space.
    Vec3 tip{};      ///< Where one with no children ends, in its own space. It is only drawn.
    Json::Object unknown;

    bool operator==(const Bone&) const = default;
};

/// A skeleton's joints, of which there is at least one. At rest it stands on y = 0.
using Bones = std::vector<Bone>;

/// A transform for each bone: in its parent's space, unless it is called placed.
using Posture = std::vector<Transform>;

Posture restOf(const Bones& bones);
/// Each in the skeleton's space.
Posture placed(const Bones& bones, Posture posture);
/// A bone counts as its own.
bool isBoneBelow(const Bones& bones, int bone, int ancestor);
/// -1 if there is none.
int boneNamed(const Bones& bones, std::string_view name);

/// The least turn that takes one direction to another. They may have any length.
Quat arcBetween(const Vec3& from, const Vec3& to);
/// Its axis, as long as its angle in radians, the short way round.
Vec3 turnVectorOf(const Quat& turn);
Quat turnFromVector(const Vec3& vector);
Transform blended(const Transform& from, const Transform& to, double share);

/// Bends a hip and a knee so that the ankle is at `goal`, or as near as it gets, and still turned
/// as it was. Each of `limb` is below the one before. A straight knee bends towards `hint`.
void reachWith(const Bones& bones, Posture& posture, const std::array<int, 3>& limb,
               const Vec3& goal, const Vec3& hint);

} // namespace sandtable
