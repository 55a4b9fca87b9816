#include "project/compile/Resolve.h"

#include "project/GraphWalk.h"
#include "project/Sections.h"

namespace sandtable {
namespace {

/// The fields of an object's first section, with values for keys in their key's type.
Fields resolveFields(const Project& project, const ObjectRef& object) {
    const Section section = sectionsOf(project, object).front();
    Fields fields = section.resolved();
    for (const FieldDescriptor& field : section.type().fields) {
        if (field.type == FieldType::KeyValue) {
            Value& value = fields[field.id];
            value = convertTo(concreteType(project, section, field), value).value_or(value);
        }
    }
    return fields;
}

} // namespace

ActorDefinition resolveActor(const Project& project, const ObjectRef& object) {
    ActorDefinition actor{.id = object.id, .name = findName(project, object).value_or("")};
    for (const Section& section : sectionsOf(project, object)) {
        Fields fields = section.resolved();
        if (&section.type() == &placementDescriptor()) {
            actor.archetype = project.levels.at(object.document)->actors->at(object.id).archetype;
            actor.position = fields.get<Vec3>("position");
            actor.facing = fields.get<double>("facing");
        } else {
            actor.components.push_back(std::move(fields));
        }
    }
    return actor;
}

std::vector<Record> resolveTable(const Project& project, ObjectKind kind) {
    std::vector<Record> records;
    for (const auto& [id, entry] : (*project.settings).*findTableKind(kind)->table) {
        records.push_back({id, entry.name, resolveFields(project, {kind, id})});
    }
    return records;
}

GraphDefinition resolveGraph(const Project& project, const Id& graph) {
    const Graph& source = *project.graphs.at(graph);
    GraphDefinition definition{graph, source.name, {}};
    for (const NodeVisit& visit : walkFromRoot(source)) {
        const ObjectRef object{ObjectKind::Node, visit.id, graph};
        const NodeType* type = standardNodes().find(source.nodes.at(visit.id).type);
        if (type == nullptr) {
            return {graph, source.name, {}};
        }
        if (visit.parent) {
            definition.nodes[*visit.parent].children.push_back(
                static_cast<std::uint32_t>(definition.nodes.size()));
        }
        definition.nodes.push_back({visit.id, findName(project, object).value_or(""), type,
                                    resolveFields(project, object)});
    }
    return definition;
}

Terrain resolveTerrain(const Project& project, const Id& level) {
    return {project.levels.at(level)->cells,
            resolveFields(project, {ObjectKind::Level, level}).get<double>("cell_size"),
            resolveTable(project, ObjectKind::Material)};
}

LevelDefinition resolveLevel(const Project& project, const Id& level) {
    const Level& source = *project.levels.at(level);
    LevelDefinition definition{.id = level,
                               .name = source.name,
                               .settings = resolveFields(project, {ObjectKind::Level, level}),
                               .terrain = resolveTerrain(project, level)};
    for (const auto& [id, route] : *source.routes) {
        definition.routes.push_back(
            {id, route.name, resolveFields(project, {ObjectKind::Route, id, level}), route.points});
    }
    for (const auto& [id, actor] : *source.actors) {
        definition.actors.push_back(resolveActor(project, {ObjectKind::Actor, id, level}));
    }
    return definition;
}

Id startLevel(const Project& project) {
    Id chosen = resolveFields(project, {}).get<Id>("start_level");
    if (project.levels.contains(chosen)) {
        return chosen;
    }
    return project.levels.empty() ? Id() : project.levels.begin()->first;
}

} // namespace sandtable
