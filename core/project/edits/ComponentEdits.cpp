#include "project/edits/ComponentEdits.h"

#include "project/Sections.h"
#include "project/edits/ObjectEdits.h"
#include "sim/Descriptors.h"

namespace sandtable {
namespace {

const PlacedActor* findPlacedActor(const Project& project, const ObjectRef& object) {
    const Level* level =
        object.kind == ObjectKind::Actor ? findDocument(project.levels, object.document) : nullptr;
    return level != nullptr ? findIn(*level->actors, object.id) : nullptr;
}

/// An archetype's components, or an actor's overrides. Null for anything else.
const Components* ownComponents(const Project& project, const ObjectRef& owner) {
    if (const PlacedActor* actor = findPlacedActor(project, owner)) {
        return &actor->overrides;
    }
    const Archetype* archetype =
        owner.kind == ObjectKind::Archetype ? findDocument(project.archetypes, owner.id) : nullptr;
    return archetype != nullptr ? &archetype->components : nullptr;
}

Components& editOwnComponents(Project& project, const ObjectRef& owner) {
    if (owner.kind == ObjectKind::Archetype) {
        return project.archetypes.at(owner.id).edit().components;
    }
    return project.levels.at(owner.document).edit().actors.edit().at(owner.id).overrides;
}

bool inheritsComponent(const Project& project, const ObjectRef& owner, const std::string& type) {
    const PlacedActor* actor = findPlacedActor(project, owner);
    const Archetype* archetype =
        actor != nullptr ? findDocument(project.archetypes, actor->archetype) : nullptr;
    return archetype != nullptr && archetype->components.contains(type);
}

/// The actors of an archetype, in all levels, that have values of their own for a component.
std::vector<ObjectRef> actorsOverriding(const Project& project, const Id& archetype,
                                        const std::string& type) {
    std::vector<ObjectRef> actors;
    for (const auto& [levelId, level] : project.levels) {
        for (const auto& [id, actor] : *level->actors) {
            if (actor.archetype == archetype && actor.overrides.contains(type)) {
                actors.push_back({ObjectKind::Actor, id, levelId});
            }
        }
    }
    return actors;
}

} // namespace

std::vector<const TypeDescriptor*> addableComponents(const Project& project,
                                                     const ObjectRef& owner) {
    const Components* own = ownComponents(project, owner);
    std::vector<const TypeDescriptor*> types = componentTypes();
    std::erase_if(types, [&](const TypeDescriptor* type) {
        return own == nullptr || own->contains(type->id) ||
               inheritsComponent(project, owner, type->id);
    });
    return types;
}

void addComponent(Project& project, const ObjectRef& owner, const TypeDescriptor& type) {
    if (std::ranges::count(addableComponents(project, owner), &type) == 0) {
        return;
    }
    Properties properties;
    for (const FieldDescriptor& field : type.fields) {
        if (field.type == FieldType::Reference && field.required) {
            const auto targets = listObjects(project, referredKind(field), owner.document);
            if (!targets.empty()) {
                properties.values[field.id] = targets.front().id;
            }
        }
    }
    editOwnComponents(project, owner)[type.id] = std::move(properties);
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
    const std::vector<ObjectRef> actors = actorsOverriding(project, owner.id, type);
    for (const ObjectRef& actor : actors) {
        editOwnComponents(project, actor).erase(type);
    }
    return actors.size();
}

std::vector<std::string> listOverrides(const Project& project, const ObjectRef& actor) {
    std::vector<std::string> labels;
    const PlacedActor* placed = findPlacedActor(project, actor);
    for (const TypeDescriptor* type : componentTypes()) {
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
        std::erase_if(editOwnComponents(project, actor), [](const auto& component) {
            return findComponentType(component.first) != nullptr;
        });
        project.levels.at(actor.document).edit().actors.edit().at(actor.id).keys = {};
    }
}

ObjectRef addArchetype(Project& project, const std::string& name) {
    ObjectRef added = addObject(project, ObjectKind::Archetype, name);
    addComponent(project, added, appearanceComponent());
    return added;
}

ObjectRef duplicateArchetype(Project& project, const Id& original, const std::string& name) {
    Archetype copy = *project.archetypes.at(original);
    ObjectRef added = addObject(project, ObjectKind::Archetype, name);
    Archetype& target = project.archetypes.at(added.id).edit();
    copy.name = target.name;
    target = std::move(copy);
    return added;
}

} // namespace sandtable
