#include "base/Limits.h"
#include "brain/DeclaredComponents.h"
#include "bundle/Descriptors.h"
#include "bundle/MotionDescriptors.h"
#include "physics/Components.h"
#include "project/Inheritance.h"
#include "project/compile/Validators.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::optional<std::string> whyJointIsIdle(const ActorDefinition& actor, const Id& to,
                                          const ActorDefinition* holder) {
    const Fields* own = actor.component(bodyComponent());
    if (own == nullptr) {
        return "it has no body";
    }
    if ((*own)["motion"] != Value("dynamic")) {
        return fmt::format("its body is {}, not dynamic", own->get<std::string>("motion"));
    }
    if (actor.component(navigationComponent()) != nullptr) {
        return "it navigates";
    }
    if (to == actor.id) {
        return "it is joined to itself";
    }
    const Fields* body = holder != nullptr ? holder->component(bodyComponent()) : nullptr;
    if (holder != nullptr && (body == nullptr || isTrigger(*body))) {
        return fmt::format("\"{}\" has no solid body", holder->name);
    }
    return std::nullopt;
}

} // namespace

void checkComponentDeclarations(const Project& project, const BrainLibrary& library,
                                Problems& problems) {
    for (const Record& type : library.componentTypes) {
        if (std::ranges::count(componentTypes(), type.name, &TypeDescriptor::label) > 0) {
            problems.push_back(problemWith(project, {ObjectKind::ComponentType, type.id},
                                           Severity::Error, "component_type.duplicate",
                                           "has the name of a built-in component"));
        }
    }
    for (const Record& field : library.componentFields) {
        if (const auto cause = whyInvalidComponentField(field, library)) {
            problems.push_back(problemWith(project, {ObjectKind::ComponentField, field.id},
                                           Severity::Error, "component_field.invalid", *cause));
        }
    }
    for (const ObjectRef& archetype : listObjects(project, ObjectKind::Archetype)) {
        const Id top = lineageOf(project, archetype.id).back();
        if (baseOf(project, {ObjectKind::Archetype, top}) == archetype.id) {
            problems.push_back(problemWith(project, archetype, Severity::Error,
                                           "archetype.base_cycle", "is based on itself",
                                           "Give it another base."));
        }
    }
    const std::vector<ObjectRef> groups = listObjects(project, ObjectKind::CollisionGroup);
    if (groups.size() > limits::collisionGroups) {
        problems.push_back(
            problemWith(project, groups.back(), Severity::Error, "limit.collision_groups",
                        fmt::format("is past the limit of {}", limits::collisionGroups)));
    }
}

void checkJoints(const Project& project, const LevelDefinition& level, Problems& problems) {
    for (const ActorDefinition& actor : level.actors) {
        const Fields* joint = actor.component(jointComponent());
        if (joint == nullptr) {
            continue;
        }
        const Id& to = joint->get<Id>("to");
        const auto holder = std::ranges::lower_bound(level.actors, to, {}, &ActorDefinition::id);
        if (const auto cause = whyJointIsIdle(
                actor, to, holder != level.actors.end() && holder->id == to ? &*holder : nullptr)) {
            problems.push_back(problemWith(project, {ObjectKind::Actor, actor.id, level.id},
                                           Severity::Warning, "joint.idle",
                                           "has a joint that holds nothing, because " + *cause));
        } else if ((*joint)["kind"] == Value("hinge") && joint->get<double>("motor_speed") != 0 &&
                   joint->get<double>("motor_torque") == 0) {
            problems.push_back(problemWith(project, {ObjectKind::Actor, actor.id, level.id},
                                           Severity::Warning, "joint.weak_motor",
                                           "has a hinge whose motor has a speed but no torque",
                                           "Raise Motor torque."));
        }
    }
}

} // namespace sandtable
