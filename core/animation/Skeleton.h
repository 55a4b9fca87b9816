#pragma once

#include "animation/JointMap.h"
#include "base/Descriptor.h"

namespace sandtable {

/// As files have it, with each part of the body as a joint's name.
const TypeDescriptor& skeletonDescriptor();
/// The same, with these joints to choose among, and the guesses for defaults.
TypeDescriptor skeletonDescriptorFor(const Bones& bones);
/// In place of a joint's name.
inline constexpr std::string_view noJoint = "none";

struct Skeleton {
    Id id;
    std::string name;
    std::shared_ptr<const Bones> bones;
    JointMap map;
    double facing = -90.0; ///< Of its rest pose, as an actor's is. Most files face +Z.

    /// `fields` are of either descriptor.
    static Skeleton of(Id id, std::string name, std::shared_ptr<const Bones> bones,
                       const Fields& fields);
    /// With no id, and all of it guessed.
    static Skeleton guessed(const Bones& bones);
    Fields fields() const;

    int hips() const { return std::max(map(BodyPart::Hips), 0); }
    /// Hip, knee and ankle, if each is below the one before.
    std::optional<std::array<int, 3>> leg(int side) const;
    bool isBiped() const { return leg(0) && leg(1); }
    /// At rest, to the top of its head.
    double height() const;
    /// From its own space to an actor's, in which it faces +X.
    Quat turnToActor() const { return glm::conjugate(turnTowards(directionOf(facing))); }

    bool operator==(const Skeleton&) const = default;
};

} // namespace sandtable
