#pragma once

#include "animation/Bones.h"

namespace sandtable {

/// What a joint is to a body. Two skeletons' joints are matched through these. Those from Collar on
/// come in pairs.
enum class BodyPart : std::uint8_t {
    Hips,
    Spine,
    Chest,
    Neck,
    Head,
    Collar,
    UpperArm,
    LowerArm,
    Hand,
    UpperLeg,
    LowerLeg,
    Foot,
    Toes
};

/// Which bone each part of the body is.
struct JointMap {
    static constexpr std::size_t single = 5;
    static constexpr std::size_t paired = 8;
    static constexpr std::size_t size = single + (2 * paired);

    /// The single parts, then the left ones, then the right ones. -1 is none.
    std::vector<int> bones = std::vector<int>(size, -1);

    /// `side` is 0 for the left and 1 for the right.
    static std::size_t placeOf(BodyPart part, int side) {
        return static_cast<std::size_t>(part) +
               (part >= BodyPart::Collar && side == 1 ? paired : 0);
    }
    int operator()(BodyPart part, int side = 0) const { return bones[placeOf(part, side)]; }
    int& operator()(BodyPart part, int side = 0) { return bones[placeOf(part, side)]; }
    bool has(int bone) const { return std::ranges::count(bones, bone) > 0; }
    bool operator==(const JointMap&) const = default;
};

/// From the names of hands, feet and the head, and from how the bones lead to those. Where names
/// tell nothing, it goes by the shape of a person who faces +Z.
JointMap guessJointMap(const Bones& bones);

/// In lower case, without a namespace: "mixamorig:LeftUpLeg" is left, up, leg.
std::vector<std::string> wordsOfJoint(std::string_view name);

} // namespace sandtable
