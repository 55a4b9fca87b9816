#include "animation/Skeleton.h"

#include "base/CommonFields.h"

namespace sandtable {
namespace {

/// Its fields are the facing, and then the parts in a JointMap's order.
TypeDescriptor describeSkeleton() {
    constexpr std::array<std::string_view, 13> parts{
        "hips",      "spine", "chest",     "neck",      "head", "collar", "upper arm",
        "lower arm", "hand",  "upper leg", "lower leg", "foot", "toes"};
    TypeDescriptor type{
        .id = "skeleton",
        .label = "Skeleton",
        .help =
            "Joints for clips to move. A clip of another skeleton is matched to it by the parts of "
            "the body, and its other joints by their names.",
        .fields = {numberField("facing", "Facing",
                               "Which way it looks at rest: 0 along +X, and -90 along +Z.", -90,
                               "°", 180, -180)}};
    for (std::size_t place = 0; place < JointMap::size; ++place) {
        const bool isRight = place >= parts.size();
        std::string words(parts[isRight ? place - JointMap::paired : place]);
        if (place >= JointMap::single) {
            words.insert(0, isRight ? "right " : "left ");
        }
        FieldDescriptor field{
            .id = words,
            .label = words,
            .help = "The joint at which it begins, or none. It is guessed unless it is set.",
            .type = FieldType::Text,
            .defaultValue = std::string()};
        std::ranges::replace(field.id, ' ', '_');
        field.label[0] += 'A' - 'a';
        type.fields.push_back(std::move(field));
    }
    return type;
}

std::string nameOfJoint(const Bones& bones, int bone) {
    return bone >= 0 ? bones[bone].name : std::string(noJoint);
}

} // namespace

const TypeDescriptor& skeletonDescriptor() {
    static const TypeDescriptor descriptor = describeSkeleton();
    return descriptor;
}

TypeDescriptor skeletonDescriptorFor(const Bones& bones) {
    const JointMap map = guessJointMap(bones);
    TypeDescriptor type = skeletonDescriptor();
    if (map(BodyPart::UpperLeg, 0) >= 0 && map(BodyPart::UpperLeg, 1) >= 0) {
        const Posture rest = placed(bones, restOf(bones));
        const Vec3 leftwards =
            rest[map(BodyPart::UpperLeg, 0)].position - rest[map(BodyPart::UpperLeg, 1)].position;
        type.fields[0].defaultValue =
            roundTo(facingOf(glm::cross(leftwards, Vec3(0, 1, 0))) / 90, 1) * 90;
    }
    std::vector<std::string> names{std::string(noJoint)};
    std::ranges::transform(bones, std::back_inserter(names), &Bone::name);
    for (std::size_t place = 0; place < JointMap::size; ++place) {
        FieldDescriptor& field = type.fields[place + 1];
        field.type = FieldType::Choice;
        field.choices = names;
        field.defaultValue = nameOfJoint(bones, map.bones[place]);
    }
    return type;
}

Skeleton Skeleton::of(Id id, std::string name, std::shared_ptr<const Bones> bones,
                      const Fields& fields) {
    Skeleton skeleton{
        std::move(id), std::move(name), std::move(bones), {}, fields.get<double>("facing")};
    for (std::size_t place = 0; place < JointMap::size; ++place) {
        skeleton.map.bones[place] =
            boneNamed(*skeleton.bones, fields.get<std::string>(fields.type().fields[place + 1].id));
    }
    return skeleton;
}

Skeleton Skeleton::guessed(const Bones& bones) {
    const TypeDescriptor type = skeletonDescriptorFor(bones);
    return of({}, {}, std::make_shared<const Bones>(bones), Fields(type));
}

Fields Skeleton::fields() const {
    Fields all(skeletonDescriptor());
    all["facing"] = facing;
    for (std::size_t place = 0; place < JointMap::size; ++place) {
        all[all.type().fields[place + 1].id] = nameOfJoint(*bones, map.bones[place]);
    }
    return all;
}

std::optional<std::array<int, 3>> Skeleton::leg(int side) const {
    const std::array joints{hips(), map(BodyPart::UpperLeg, side), map(BodyPart::LowerLeg, side),
                            map(BodyPart::Foot, side)};
    const bool isChain = std::ranges::adjacent_find(joints, [this](int above, int below) {
                             return above == below || !isBoneBelow(*bones, below, above);
                         }) == joints.end();
    return isChain ? std::optional(std::array{joints[1], joints[2], joints[3]}) : std::nullopt;
}

double Skeleton::height() const {
    const Posture rest = placed(*bones, restOf(*bones));
    const double top = std::ranges::max_element(rest, {}, [](const Transform& joint) {
                           return joint.position.y;
                       })->position.y;
    // A head's joint is about at its ears.
    const int head = map(BodyPart::Head);
    return std::max({top, head >= 0 ? rest[head].position.y * 1.13 : 0.0, 0.001});
}

} // namespace sandtable
