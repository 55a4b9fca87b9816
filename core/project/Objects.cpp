#include "project/Objects.h"

#include "agents/Components.h"
#include "agents/WorldEvents.h"
#include "base/Text.h"
#include "brain/Declarations.h"
#include "brain/DeclaredComponents.h"
#include "bundle/Descriptors.h"
#include "bundle/Placeables.h"
#include "project/NodeTypes.h"
#include "project/Sections.h"

#include <charconv>
#include <fmt/format.h>

namespace sandtable {
namespace {

template <class Visit>
void withMapIn(const Level& level, ObjectKind kind, const Visit& visit) {
    if (const LevelTableKind* table = findLevelTableKind(kind)) {
        visit(*(level.*table->table));
    } else if (kind == ObjectKind::Actor) {
        visit(*level.actors);
    } else if (kind == ObjectKind::Route) {
        visit(*level.routes);
    } else if (kind == ObjectKind::Storey) {
        visit(level.storeys);
    } else if (kind == ObjectKind::ArtLayer) {
        visit(level.artLayers);
    } else if (kind == ObjectKind::WaypointGraph) {
        visit(*level.waypointGraphs);
    }
}

template <class Visit>
void withMapOfScenarios(const Project& project, ObjectKind kind, const Id& document,
                        const Visit& visit) {
    if (const ScenarioTableKind* table = findScenarioTableKind(kind); table == nullptr) {
        visit(project.scenarios);
    } else if (const Scenario* scenario = findDocument(project.scenarios, document)) {
        visit(scenario->*table->table);
    }
}

/// Calls `visit` with the map that holds the objects of a kind, if there is such a map.
template <class Visit>
void withMapOf(const Project& project, ObjectKind kind, const Id& document, const Visit& visit) {
    const Level* level = findDocument(project.levels, document);
    const Graph* graph = findDocument(project.graphs, document);
    if (const TableKind* table = findTableKind(kind)) {
        visit((*project.settings).*table->table);
    } else if (kind == ObjectKind::Archetype) {
        visit(project.archetypes);
    } else if (kind == ObjectKind::Level) {
        visit(project.levels);
    } else if (kind == ObjectKind::Graph) {
        visit(project.graphs);
    } else if (kind == ObjectKind::Mesh) {
        visit(project.meshes);
    } else if (kind == ObjectKind::Skeleton) {
        visit(project.skeletons);
    } else if (kind == ObjectKind::Clip) {
        visit(project.clips);
    } else if (isOfScenario(kind)) {
        withMapOfScenarios(project, kind, document, visit);
    } else if (liesInLevel(kind) && level != nullptr) {
        withMapIn(*level, kind, visit);
    } else if (kind == ObjectKind::Node && graph != nullptr) {
        visit(graph->nodes);
    } else if (kind == ObjectKind::LocalKey && graph != nullptr) {
        visit(graph->keys);
    } else if (kind == ObjectKind::Comment && graph != nullptr) {
        visit(graph->comments);
    } else if (kind == ObjectKind::CustomNode) {
        visit(project.settings->customNodes);
    } else if (kind == ObjectKind::Stamp) {
        visit(project.settings->stamps);
    } else if (kind == ObjectKind::Port && project.settings->customNodes.contains(document)) {
        visit(project.settings->customNodes.at(document).ports);
    }
}

template <class Named>
std::string displayName(const Project& /*project*/, const Named& object) {
    return object.name;
}

template <class Document>
std::string displayName(const Project& /*project*/, const Cow<Document>& document) {
    return document->name;
}

std::string displayName(const Project& project, const GraphNode& node) {
    return node.name.empty() ? offerFor(project, node.type).label : node.name;
}

std::optional<std::string> builtInName(const ObjectRef& object) {
    if (const Record* event =
            object.kind == ObjectKind::Event ? findById(builtInEvents(), object.id) : nullptr) {
        return event->name;
    }
    const TypeDescriptor* component =
        object.kind == ObjectKind::ComponentType ? findComponentType(object.id.text()) : nullptr;
    return component != nullptr ? std::optional(component->label) : std::nullopt;
}

bool liesInSettings(ObjectKind kind) {
    return kind == ObjectKind::Project || kind == ObjectKind::CustomNode ||
           kind == ObjectKind::Port || kind == ObjectKind::Stamp || findTableKind(kind) != nullptr;
}

} // namespace

ObjectRef PointRef::object() const {
    return {owner.kind == ObjectKind::Route ? ObjectKind::RoutePoint : ObjectKind::Waypoint,
            Id(fmt::format("{}/{}", owner.id.text(), index)), owner.document};
}

std::optional<PointRef> PointRef::of(const ObjectRef& object) {
    if (object.kind != ObjectKind::RoutePoint && object.kind != ObjectKind::Waypoint) {
        return std::nullopt;
    }
    const std::string& text = object.id.text();
    const std::size_t slash = text.rfind('/');
    PointRef point{
        {object.kind == ObjectKind::RoutePoint ? ObjectKind::Route : ObjectKind::WaypointGraph,
         Id(text.substr(0, slash)), object.document}};
    std::from_chars(&text[slash + 1], text.data() + text.size(), point.index);
    return point;
}

const std::vector<Vec3>* findPoints(const Project& project, const ObjectRef& owner) {
    const Level* level = findDocument(project.levels, owner.document);
    if (level != nullptr && owner.kind == ObjectKind::Route && level->routes->contains(owner.id)) {
        return &level->routes->at(owner.id).points;
    }
    const PlacedWaypoints* graph = level != nullptr && owner.kind == ObjectKind::WaypointGraph
                                       ? findIn(*level->waypointGraphs, owner.id)
                                       : nullptr;
    return graph != nullptr ? &graph->waypoints.points : nullptr;
}

const PlacedActor* findPlacedActor(const Project& project, const ObjectRef& object) {
    const Level* level =
        object.kind == ObjectKind::Actor ? findDocument(project.levels, object.document) : nullptr;
    return level != nullptr ? findIn(*level->actors, object.id) : nullptr;
}

std::vector<ObjectRef> listObjects(const Project& project, ObjectKind kind, const Id& document) {
    const bool inDocument =
        kind == ObjectKind::Port || (!isDocument(kind) && !liesInSettings(kind));
    std::vector<ObjectRef> objects;
    if (isAsset(kind)) {
        for (const auto& [path, bytes] : project.assets) {
            if (kindOfAsset(path.text()) == kind) {
                objects.push_back({kind, path});
            }
        }
    }
    withMapOf(project, kind, document, [&](const auto& map) {
        for (const auto& [id, object] : map) {
            objects.push_back({kind, id, inDocument ? document : Id()});
        }
    });
    return objects;
}

std::vector<ObjectRef> listAllObjects(const Project& project) {
    std::vector<ObjectRef> objects(1);
    const auto add = [&](ObjectKind kind, const Id& document) {
        std::ranges::move(listObjects(project, kind, document), std::back_inserter(objects));
    };
    for (const TableKind& table : tableKinds()) {
        add(table.kind, {});
    }
    add(ObjectKind::CustomNode, {});
    add(ObjectKind::Stamp, {});
    for (const ObjectKind kind : documentKinds) {
        add(kind, {});
    }
    for (const auto& [id, level] : project.levels) {
        for (const ObjectKind kind : kindsInLevels) {
            add(kind, id);
        }
    }
    for (const auto& [id, graph] : project.graphs) {
        add(ObjectKind::LocalKey, id);
        add(ObjectKind::Node, id);
        add(ObjectKind::Comment, id);
    }
    for (const auto& [id, node] : project.settings->customNodes) {
        add(ObjectKind::Port, id);
    }
    for (const auto& [id, scenario] : project.scenarios) {
        for (const ScenarioTableKind& table : scenarioTableKinds()) {
            add(table.kind, id);
        }
    }
    return objects;
}

std::vector<ObjectRef> listBuiltIns(ObjectKind kind) {
    std::vector<ObjectRef> objects;
    if (kind == ObjectKind::Event) {
        for (const Record& event : builtInEvents()) {
            objects.push_back({kind, event.id});
        }
    } else if (kind == ObjectKind::ComponentType) {
        for (const TypeDescriptor* type : componentTypes()) {
            objects.push_back({kind, Id(type->id)});
        }
    }
    return objects;
}

bool isBuiltIn(const ObjectRef& object) {
    return builtInName(object).has_value();
}

std::optional<std::string> findName(const Project& project, const ObjectRef& object) {
    if (object.kind == ObjectKind::Project) {
        return project.settings->name;
    }
    if (isAsset(object.kind) && project.assets.contains(object.id)) {
        return object.id.text();
    }
    if (const std::optional<PointRef> point = PointRef::of(object)) {
        const std::vector<Vec3>* points = findPoints(project, point->owner);
        if (points != nullptr && point->index < points->size()) {
            return fmt::format("{}, point {}", findName(project, point->owner).value_or(""),
                               point->index + 1);
        }
    }
    std::optional<std::string> name = builtInName(object);
    withMapOf(project, object.kind, object.document, [&](const auto& map) {
        if (const auto* found = findIn(map, object.id)) {
            name = displayName(project, *found);
        }
    });
    return name;
}

std::string nameInSentences(const Project& project, const ObjectRef& object) {
    std::string name = findName(project, object).value_or(object.id.text());
    const Graph* graph =
        object.kind == ObjectKind::Node ? findDocument(project.graphs, object.document) : nullptr;
    if (const GraphNode* node = graph != nullptr ? findIn(graph->nodes, object.id) : nullptr;
        node != nullptr && node->name.empty()) {
        const auto target =
            findName(project, {ObjectKind::Node, targetState(*node), object.document});
        name += target ? " to " + *target : "";
    }
    return name;
}

std::string fileOf(const Project& project, const ObjectRef& object) {
    if (liesInSettings(object.kind)) {
        return project.fileName;
    }
    if (isAsset(object.kind)) {
        return "assets/" + object.id.text();
    }
    const Id& document = isDocument(object.kind) ? object.id : object.document;
    return fmt::format("{}/{}.json", folderOf(object.kind), document.text());
}

Problem problemWith(const Project& project, const ObjectRef& object, Severity severity,
                    std::string code, std::string_view cause, std::string fix) {
    return {.severity = severity,
            .code = std::move(code),
            .message = fmt::format("The {} \"{}\" {}.", nameOf(object.kind),
                                   nameInSentences(project, object), cause),
            .fix = std::move(fix),
            .file = fileOf(project, object),
            .object = object.id};
}

std::optional<ObjectRef> locate(const Project& project, const Problem& problem) {
    for (const ObjectRef& object : listAllObjects(project)) {
        if (object.id == problem.object && fileOf(project, object) == problem.file) {
            return object;
        }
    }
    return std::nullopt;
}

} // namespace sandtable
