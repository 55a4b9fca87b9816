#include "project/edits/ComponentEdits.h"

#include "animation/Animator.h"
#include "bundle/Descriptors.h"
#include "bundle/MotionDescriptors.h"
#include "bundle/looks/Appearance.h"
#include "project/Inheritance.h"
#include "project/Sections.h"
#include "project/compile/Resolve.h"
#include "project/edits/CharacterEdits.h"
#include "project/edits/EditAccess.h"
#include "project/edits/ObjectEdits.h"

namespace sandtable {
namespace {

/// An archetype's components, or an actor's overrides. Null for anything else.
const Components* ownComponents(const Project& project, const ObjectRef& owner) {
    if (const PlacedActor* actor = findPlacedActor(project, owner)) {
        return &actor->overrides;
    }
    const Archetype* archetype =
        owner.kind == ObjectKind::Archetype ? findDocument(project.archetypes, owner.id) : nullptr;
    return archetype != nullptr ? &archetype->components : nullptr;
}

bool inheritsComponent(const Project& project, const ObjectRef& owner, const std::string& type) {
    return inheritedBy(project, owner)->components.contains(type);
}

/// The archetypes and actors that have the component, or values of their own for it.
std::vector<ObjectRef> holdersOf(const Project& project, const std::string& type) {
    std::vector<ObjectRef> holders = listAllObjects(project);
    std::erase_if(holders, [&](const ObjectRef& object) {
        const Components* own = ownComponents(project, object);
        return own == nullptr || !own->contains(type);
    });
    return holders;
}

void fitToAppearance(Project& project, const ObjectRef& owner, const TypeDescriptor& type) {
    const ActorDefinition actor = resolveActor(project, owner);
    const Fields* appearance = actor.component(appearanceComponent());
    if (appearance == nullptr || !isSolid(formOf(*appearance))) {
        return;
    }
    if (type.id == bodyComponent().id) {
        const std::map<std::string, std::string> shapes{
            {"character", "capsule"}, {"box", "box"}, {"sphere", "sphere"}, {"mesh", "hull"}};
        setField(project, owner, type, "shape", shapes.at(appearance->get<std::string>("shape")));
        setField(project, owner, type, "mesh", (*appearance)["mesh"]);
    }
    setField(project, owner, type, "size",
             glm::max(appearance->get<Vec3>("size"), type.field("size")->min));
}

} // namespace

std::vector<ComponentDescriptor> addableComponents(const Project& project, const ObjectRef& owner) {
    const Components* own = ownComponents(project, owner);
    std::vector<ComponentDescriptor> types = allComponentTypes(project);
    std::erase_if(types, [&](const ComponentDescriptor& type) {
        return own == nullptr || own->contains(type->id) ||
               inheritsComponent(project, owner, type->id);
    });
    return types;
}

void addComponent(Project& project, const ObjectRef& owner, const TypeDescriptor& type) {
    if (std::ranges::count(addableComponents(project, owner), type.id, &TypeDescriptor::id) == 0) {
        return;
    }
    Properties properties;
    for (const FieldDescriptor& field : type.fields) {
        if (field.type == FieldType::Reference && field.required && field.isUsedIn(Fields(type))) {
            const auto targets = listObjects(project, referredKind(field), owner.document);
            if (!targets.empty()) {
                properties.values[field.id] = targets.front().id;
            }
        }
    }
    if (type.id == animatorComponent().id && !project.skeletons.empty()) {
        properties.values["clips"] =
            loopsOf(project, std::get<Id>(properties.values.at("skeleton")));
    }
    editOwnComponents(project, owner)[type.id] = std::move(properties);
    if (type.id == bodyComponent().id || type.id == obstacleComponent().id) {
        fitToAppearance(project, owner, type);
    }
}

bool canRemoveComponent(const Project& project, const ObjectRef& owner, const std::string& type) {
    const Components* own = ownComponents(project, owner);
    return own != nullptr && own->contains(type) && !inheritsComponent(project, owner, type);
}

std::size_t removeComponent(Project& project, const ObjectRef& owner, const std::string& type) {
    if (!canRemoveComponent(project, owner, type)) {
        return 0;
    }
    editOwnComponents(project, owner).erase(type);
    if (owner.kind != ObjectKind::Archetype) {
        return 0;
    }
    // An override left behind would give the actor the whole component back, at its defaults.
    std::vector<ObjectRef> heirs = holdersOf(project, type);
    std::erase_if(heirs, [&](const ObjectRef& holder) {
        return std::ranges::count(lineageOf(project, baseOf(project, holder)), owner.id) == 0;
    });
    for (const ObjectRef& heir : heirs) {
        editOwnComponents(project, heir).erase(type);
    }
    return heirs.size();
}

void removeComponentEverywhere(Project& project, const std::string& type) {
    for (const ObjectRef& holder : holdersOf(project, type)) {
        editOwnComponents(project, holder).erase(type);
    }
}

void bequeathArchetype(Project& project, const Id& archetype) {
    const Cow<Archetype> going = project.archetypes.at(archetype);
    for (const ObjectRef& heir : listObjects(project, ObjectKind::Archetype)) {
        if (baseOf(project, heir) == archetype) {
            Archetype& edited = project.archetypes.at(heir.id).edit();
            inherit(edited, *going);
            edited.properties.values = going->properties.values;
        }
    }
}

std::vector<std::string> listOverrides(const Project& project, const ObjectRef& actor) {
    std::vector<std::string> labels;
    const PlacedActor* placed = findPlacedActor(project, actor);
    for (const ComponentDescriptor& type : allComponentTypes(project)) {
        const Properties* own = placed != nullptr ? findIn(placed->overrides, type->id) : nullptr;
        if (own == nullptr) {
            continue;
        }
        if (!inheritsComponent(project, actor, type->id)) {
            labels.push_back(type->label);
            continue;
        }
        for (const FieldDescriptor& field : type->fields) {
            if (own->values.contains(field.id)) {
                labels.push_back(field.label);
            }
        }
    }
    if (placed != nullptr && !placed->keys.values.empty()) {
        const Section keys = sectionsOf(project, actor).back();
        for (const FieldDescriptor& key : keys.type().fields) {
            if (keys.type().id == keysSection && keys.own.values.contains(key.id)) {
                labels.push_back(key.label);
            }
        }
    }
    return labels;
}

void revertOverrides(Project& project, const ObjectRef& actor) {
    if (!listOverrides(project, actor).empty()) {
        // What this build does not know was never shown, so the designer cannot have meant it.
        std::erase_if(editOwnComponents(project, actor), [&](const auto& component) {
            return findComponentType(project, component.first) != nullptr;
        });
        project.levels.at(actor.document).edit().actors.edit().at(actor.id).keys = {};
    }
}

std::optional<Id> doorArchetype(const Project& project) {
    for (const auto& [id, archetype] : project.archetypes) {
        if (archetype->components.contains(doorComponent().id) &&
            !isBridge(
                *resolveActor(project, {ObjectKind::Archetype, id}).component(doorComponent()))) {
            return id;
        }
    }
    return std::nullopt;
}

ObjectRef addArchetype(Project& project, const std::string& name) {
    ObjectRef added = addObject(project, ObjectKind::Archetype, name);
    addComponent(project, added, appearanceComponent());
    return added;
}

ObjectRef duplicateArchetype(Project& project, const Id& original, const std::string& name) {
    return addCopyOf(project, &Project::archetypes, {ObjectKind::Archetype, original}, name);
}

} // namespace sandtable
