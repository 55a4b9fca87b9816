#include "animation/Bones.h"

namespace sandtable {
namespace {

Transform placeOfBone(const Bones& bones, const Posture& posture, int bone) {
    Transform place;
    for (; bone >= 0; bone = bones[bone].parent) {
        place = posture[bone].toLevel(place);
    }
    return place;
}

/// Turns one bone, with all below it, so that it has this rotation in the skeleton's space.
void pointBone(const Bones& bones, Posture& posture, int bone, const Quat& rotation) {
    posture[bone].rotation = glm::normalize(
        glm::conjugate(placeOfBone(bones, posture, bones[bone].parent).rotation) * rotation);
}

Vec3 partAcross(const Vec3& vector, const Vec3& axis) {
    return vector - (axis * glm::dot(vector, axis));
}

} // namespace

Posture restOf(const Bones& bones) {
    Posture posture(bones.size());
    std::ranges::transform(bones, posture.begin(), &Bone::rest);
    return posture;
}

Posture placed(const Bones& bones, Posture posture) {
    for (std::size_t bone = 1; bone < bones.size(); ++bone) {
        posture[bone] = posture[bones[bone].parent].toLevel(posture[bone]);
    }
    return posture;
}

bool isBoneBelow(const Bones& bones, int bone, int ancestor) {
    while (bone > ancestor) {
        bone = bones[bone].parent;
    }
    return ancestor >= 0 && bone == ancestor;
}

int boneNamed(const Bones& bones, std::string_view name) {
    const auto found = std::ranges::find(bones, name, &Bone::name);
    return found == bones.end() ? -1 : static_cast<int>(found - bones.begin());
}

Quat arcBetween(const Vec3& from, const Vec3& to) {
    const double lengths = glm::length(from) * glm::length(to);
    const double along = lengths + glm::dot(from, to);
    if (along > 1e-12 * lengths) {
        return glm::normalize(Quat(along, glm::cross(from, to)));
    }
    const Vec3 across =
        std::abs(from.x) > std::abs(from.z) ? Vec3(-from.y, from.x, 0) : Vec3(0, -from.z, from.y);
    return lengths > 0 ? Quat(0, glm::normalize(across)) : noRotation;
}

Vec3 turnVectorOf(const Quat& turn) {
    const Vec3 axis = Vec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -1.0 : 1.0);
    const double sine = glm::length(axis);
    return sine > 1e-12 ? axis * (2 * std::atan2(sine, std::abs(turn.w)) / sine) : axis * 2.0;
}

Quat turnFromVector(const Vec3& vector) {
    const double angle = glm::length(vector);
    return angle > 1e-12 ? glm::angleAxis(angle, vector / angle) : noRotation;
}

Transform blended(const Transform& from, const Transform& to, double share) {
    return {glm::mix(from.position, to.position, share),
            glm::normalize(glm::slerp(from.rotation, to.rotation, share))};
}

void reachWith(const Bones& bones, Posture& posture, const std::array<int, 3>& limb,
               const Vec3& goal, const Vec3& hint) {
    const auto placeOf = [&](std::size_t joint) {
        return placeOfBone(bones, posture, limb[joint]);
    };
    const Transform hip = placeOf(0);
    const Transform ankle = placeOf(2);
    const Vec3 thigh = placeOf(1).position - hip.position;
    const Vec3 whole = ankle.position - hip.position;
    const double upper = glm::length(thigh);
    const double lower = glm::distance(thigh, whole);
    const double distance = glm::distance(goal, hip.position);
    if (std::min({upper, lower, distance, glm::length(whole)}) < 1e-9) {
        return;
    }
    const Vec3 axis = (goal - hip.position) / distance;
    const Vec3 bend =
        partAcross(arcBetween(whole, axis) *
                       (partAcross(thigh, glm::normalize(whole)) + (hint * (0.01 * upper))),
                   axis);
    const double along =
        std::clamp(((upper * upper) - (lower * lower) + (distance * distance)) / (2 * distance),
                   -upper, upper);
    const Vec3 knee = (axis * along) + (bend * (std::sqrt((upper * upper) - (along * along)) /
                                                std::max(glm::length(bend), 1e-12)));
    pointBone(bones, posture, limb[0], arcBetween(thigh, knee) * hip.rotation);
    const Transform shin = placeOf(1);
    pointBone(bones, posture, limb[1],
              arcBetween(placeOf(2).position - shin.position, goal - shin.position) *
                  shin.rotation);
    pointBone(bones, posture, limb[2], ankle.rotation);
}

} // namespace sandtable
