#pragma once

#include "project/Sections.h"

namespace sandtable {

// How edits reach any object and any value, whatever its kind.

template <class Visit>
void editMapIn(Level& level, ObjectKind kind, const Visit& visit) {
    if (const LevelTableKind* table = findLevelTableKind(kind)) {
        visit((level.*table->table).edit());
    } else if (kind == ObjectKind::Actor) {
        visit(level.actors.edit());
    } else if (kind == ObjectKind::Route) {
        visit(level.routes.edit());
    } else if (kind == ObjectKind::Storey) {
        visit(level.storeys);
    } else if (kind == ObjectKind::ArtLayer) {
        visit(level.artLayers);
    } else if (kind == ObjectKind::WaypointGraph) {
        visit(level.waypointGraphs.edit());
    }
}

/// Calls `visit` with the map that holds the objects of a kind, ready to be changed.
template <class Visit>
void editMapOf(Project& project, const ObjectRef& object, const Visit& visit) {
    if (const TableKind* table = findTableKind(object.kind)) {
        visit(project.settings.edit().*table->table);
    } else if (object.kind == ObjectKind::Archetype) {
        visit(project.archetypes);
    } else if (object.kind == ObjectKind::Level) {
        visit(project.levels);
    } else if (object.kind == ObjectKind::Graph) {
        visit(project.graphs);
    } else if (object.kind == ObjectKind::Mesh) {
        visit(project.meshes);
    } else if (object.kind == ObjectKind::Skeleton) {
        visit(project.skeletons);
    } else if (object.kind == ObjectKind::Clip) {
        visit(project.clips);
    } else if (object.kind == ObjectKind::Scenario) {
        visit(project.scenarios);
    } else if (const ScenarioTableKind* part = findScenarioTableKind(object.kind)) {
        visit(project.scenarios.at(object.document).edit().*part->table);
    } else if (liesInLevel(object.kind)) {
        editMapIn(project.levels.at(object.document).edit(), object.kind, visit);
    } else if (object.kind == ObjectKind::Node) {
        visit(project.graphs.at(object.document).edit().nodes);
    } else if (object.kind == ObjectKind::LocalKey) {
        visit(project.graphs.at(object.document).edit().keys);
    } else if (object.kind == ObjectKind::Comment) {
        visit(project.graphs.at(object.document).edit().comments);
    } else if (object.kind == ObjectKind::CustomNode) {
        visit(project.settings.edit().customNodes);
    } else if (object.kind == ObjectKind::Stamp) {
        visit(project.settings.edit().stamps);
    } else if (object.kind == ObjectKind::Port) {
        visit(project.settings.edit().customNodes.at(object.document).ports);
    }
}

template <class Visit>
void editObject(Project& project, const ObjectRef& object, const Visit& visit) {
    if (object.kind == ObjectKind::Project) {
        visit(project.settings.edit());
    }
    editMapOf(project, object, [&](auto& map) {
        if constexpr (requires { map.at(object.id).edit(); }) {
            visit(map.at(object.id).edit());
        } else {
            visit(map.at(object.id));
        }
    });
}

/// An archetype's components, or an actor's overrides.
Components& editOwnComponents(Project& project, const ObjectRef& owner);

void storeSection(Project& project, const ObjectRef& object, const Section& section);
/// A value equal to the inherited one is not stored. An infinity or a NaN changes nothing, since no
/// file could hold it.
void putValue(Section& section, const FieldDescriptor& field, Value value);

/// Offers every field that is set in `objects` to `change`, which returns its value or another.
template <class Change>
void changeValues(Project& project, const std::vector<ObjectRef>& objects, const Change& change) {
    for (const ObjectRef& object : objects) {
        for (Section& section : sectionsOf(project, object, Wanted::Stored)) {
            for (const FieldDescriptor& field : section.type().fields) {
                const Value* own = findIn(section.own.values, field.id);
                if (own == nullptr) {
                    continue;
                }
                if (Value changed = change(object, std::as_const(section), field);
                    changed != *own) {
                    putValue(section, field, std::move(changed));
                    storeSection(project, object, section);
                }
            }
        }
    }
}

template <class Change>
void changeValues(Project& project, const Change& change) {
    changeValues(project, listAllObjects(project), change);
}

} // namespace sandtable
