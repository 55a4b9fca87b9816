#include "physics/Components.h"

#include "base/Limits.h"

namespace sandtable {

Surface surfaceOf(const PhysicsTables& tables, const Id& material) {
    const Record* found = findById(tables.materials, material);
    return found == nullptr ? Surface()
                            : Surface{found->fields.get<double>("friction"),
                                      found->fields.get<double>("restitution")};
}

GroupMask bitOf(const PhysicsTables& tables, const Id& group) {
    const std::optional<std::size_t> index = indexOfId(tables.groups, group);
    return index && *index < limits::collisionGroups ? GroupMask{2} << *index : 1;
}

GroupMask maskOf(const PhysicsTables& tables, const Id& group) {
    GroupMask passed = 0;
    for (const Record& one : tables.groups) {
        for (const Id& other : idsIn(one.fields["passes_through"])) {
            passed |= (one.id == group ? bitOf(tables, other) : 0) |
                      (other == group ? bitOf(tables, one.id) : 0);
        }
    }
    return ~passed | 1U;
}

double massOf(const PhysicsTables& tables, const Fields& body, const Shape& shape) {
    const Record* filling = findById(tables.densities, body.get<Id>("density"));
    return std::clamp(filling != nullptr ? filling->fields.get<double>("density") * shape.volume()
                                         : body.get<double>("mass"),
                      limits::lightestBody, limits::heaviestBody);
}

BodyDefinition definitionOf(const PhysicsTables& tables, const Fields& body, const Shape& shape) {
    return {.shape = shape,
            .motion = isTrigger(body)
                          ? Motion::Static
                          : valueNamed<Motion>(motionNames, body.get<std::string>("motion")),
            .mass = massOf(tables, body, shape),
            .surface = surfaceOf(tables, body.get<Id>("material")),
            .group = bitOf(tables, body.get<Id>("group")),
            .mask = maskOf(tables, body.get<Id>("group")),
            .isContinuous = body.get<bool>("continuous"),
            .staysUpright = body.get<bool>("upright"),
            .drag = body.get<double>("drag"),
            .gravityScale = body.get<double>("gravity_scale"),
            .stepHeight = body.get<double>("step_height"),
            .steepestSlope = body.get<double>("steepest_slope")};
}

Shape shapeOf(const Fields& body, const std::vector<MeshAsset>& meshes) {
    Shape shape{body["motion"] == Value("character")
                    ? ShapeKind::Capsule
                    : valueNamed<ShapeKind>(shapeNames, body.get<std::string>("shape")),
                body.get<Vec3>("size")};
    if (const MeshAsset* asset = findById(meshes, body.get<Id>("mesh"));
        asset != nullptr && shape.kind >= ShapeKind::Hull) {
        shape.mesh = asset->geometry;
    }
    return shape;
}

Vec3 centreOf(const Fields& body, const Shape& shape) {
    return body.get<Vec3>("offset") + Vec3(0.0, shape.extent().y / 2, 0.0);
}

bool isTrigger(const Fields& body) {
    return body.get<std::string>("motion") == motionNames.back();
}

Transform middleOfBlock(const Block& block) {
    return {block.place.position + Vec3(0.0, block.size.y / 2, 0.0),
            turnTowards(block.place.forward)};
}

JointDefinition jointOf(const Fields& joint, BodyId other, const Vec3& centre) {
    const auto& axis = joint.get<std::string>("axis");
    return {.kind = joint["kind"] == Value("fixed") ? JointDefinition::Kind::Fixed
                                                    : JointDefinition::Kind::Hinge,
            .other = other,
            .anchor = joint.get<Vec3>("anchor") - centre,
            .axis = Vec3(axis == "along", axis == "upright", axis == "across"),
            .isLimited = joint.get<bool>("limited"),
            .leastAngle = joint.get<double>("least_angle"),
            .mostAngle = joint.get<double>("most_angle"),
            .motorSpeed = joint.get<double>("motor_speed"),
            .motorTorque = joint.get<double>("motor_torque")};
}

} // namespace sandtable
