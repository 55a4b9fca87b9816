#include "agents/Components.h"
#include "base/FieldsJson.h"
#include "base/Format.h"
#include "base/JsonText.h"
#include "base/Limits.h"
#include "brain/Declarations.h"
#include "nav/bake/BakeLimits.h"
#include "nav/mesh/NavMesh.h"
#include "sim/Bundle.h"
#include "sim/Descriptors.h"
#include "sim/Placeables.h"
#include "terrain/CellsJson.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

/// The ids that references may name, by the kind of object.
class KnownIds {
public:
    template <class Items>
    void declare(const std::string& kind, const Items& items) {
        std::set<Id>& ids = m_ids[kind] = {};
        for (const auto& item : items) {
            ids.insert(item.id);
        }
    }

    void declareIds(const std::string& kind, std::set<Id> ids) { m_ids[kind] = std::move(ids); }

    /// For a list that is yet to be read, since its entries may refer to one another.
    void declareIdsIn(const std::string& kind, const Json& list) {
        requireDistinctIds(list);
        std::set<Id>& ids = m_ids[kind] = {};
        for (const Json& item : list.asArray()) {
            ids.insert(item.at("id").asId());
        }
    }

    Id require(const std::string& kind, const Json& value) const {
        const auto ids = m_ids.find(kind);
        if (!value.asId().empty() && (ids == m_ids.end() || !ids->second.contains(value.asId()))) {
            value.fail(fmt::format("is \"{}\", which is not in the bundle", value.asString()));
        }
        return value.asId();
    }

    void requireReferences(const Json& object, const TypeDescriptor& type) const {
        for (const FieldDescriptor& field : type.fields) {
            if (field.type == FieldType::Reference) {
                require(field.refersTo, object.at(field.id));
            }
        }
    }

private:
    std::map<std::string, std::set<Id>> m_ids;
};

void requireAtMost(const Json& list, std::size_t limit, const std::string& what) {
    if (list.asArray().size() > limit) {
        list.fail(fmt::format("has more than the limit of {} {}", limit, what), "limit." + what);
    }
}

/// Each member is named by the label of one of `fields`.
NamedValues readNamedValues(const Json& object, const std::vector<FieldDescriptor>& fields,
                            const KnownIds& known) {
    NamedValues values;
    for (const auto& [name, json] : object.asObject()) {
        const auto field = std::ranges::find(fields, name, &FieldDescriptor::label);
        if (field == fields.end()) {
            json.fail("is not declared in the bundle");
        }
        const Value& value = values[name] = readValue(json, *field);
        if (const auto cause = whyInvalid(*field, value)) {
            json.fail(*cause);
        }
        if (field->type == FieldType::Reference) {
            known.require(field->refersTo, json);
        }
    }
    return values;
}

void readLayers(const Json& json, const Bundle& bundle, KnownIds& known, LevelDefinition& level) {
    const CellGrid empty(level.terrain.cells().width(), level.terrain.cells().height());
    const Json& data = json.at("data");
    const Json& art = json.at("art_layers");
    if (const auto cause = whyTooManyLayers(empty.width(), empty.height(),
                                            data.asArray().size() + art.asArray().size())) {
        json.fail(*cause, "limit.layers");
    }
    std::set<Id> storeys;
    for (const Storey& storey : level.terrain.storeys()) {
        storeys.insert(storey.id());
    }
    known.declareIds("storey", std::move(storeys));
    level.data = data.asList([&](const Json& sheet) {
        const Record* layer = findById(bundle.ai.dataLayers, sheet.at("layer").asId());
        if (layer == nullptr) {
            sheet.at("layer").fail("is not in the bundle");
        }
        known.require("storey", sheet.at("storey"));
        return readDataSheet(
            sheet, declaredType(layer->fields, bundle.ai.enums).value_or(ValueType()), empty);
    });
    requireDistinctIds(art);
    level.art = art.asList([&](const Json& sheet) {
        known.require("storey", sheet.at("storey"));
        return readArtSheet(sheet, bundle.tilesets, empty);
    });
}

/// What an actor and an archetype both have.
ActorDefinition readMakeUp(const Json& json, const std::vector<FieldDescriptor>& keys,
                           const KnownIds& known) {
    ActorDefinition actor{.id = json.at("id").asId(),
                          .name = json.at("name").asString(),
                          .keys = readNamedValues(json.at("keys"), keys, known)};
    for (const auto& [id, component] : json.at("components").asObject()) {
        const TypeDescriptor* type = findComponentType(id);
        if (type == nullptr) {
            component.fail("is not a known component");
        }
        actor.components.push_back(readFields(component, *type));
        known.requireReferences(component, *type);
    }
    return actor;
}

ActorDefinition readActorDefinition(const Json& json, const std::vector<FieldDescriptor>& keys,
                                    const KnownIds& known) {
    ActorDefinition actor = readMakeUp(json, keys, known);
    actor.archetype = known.require("archetype", json.at("archetype"));
    actor.position = json.at("position").asPosition();
    actor.facing = json.at("facing").asNumber();
    actor.parent = known.require("actor", json.at("parent"));
    if (std::abs(actor.facing) > 360.0) {
        json.at("facing").fail("should be from -360 to 360");
    }
    return actor;
}

std::vector<ActorDefinition> readActors(const Json& list, const Bundle& bundle,
                                        const KnownIds& known) {
    const std::vector<FieldDescriptor> keys = startingKeyFields(bundle.ai.keys, bundle.ai.enums);
    std::vector<ActorDefinition> actors =
        list.asList([&](const Json& actor) { return readActorDefinition(actor, keys, known); });
    if (childrenInOrder(actors).size() +
            std::ranges::count(actors, Id(), &ActorDefinition::parent) !=
        actors.size()) {
        list.fail("has an actor that is its own ancestor", "actor.parent_cycle");
    }
    return actors;
}

LevelDefinition readLevelDefinition(const Json& json, const Bundle& bundle, KnownIds& known) {
    LevelDefinition level{.id = json.at("id").asId(),
                          .name = json.at("name").asString(),
                          .settings = readFields(json, levelDescriptor())};
    requireAtMost(json.at("actors"), limits::actors, "actors");
    for (const std::string kind : {"actor", "route", "marker", "waypoint_graph"}) {
        known.declareIdsIn(kind, json.at(kind + 's'));
    }
    for (const LevelList& list : levelLists()) {
        level.*list.records = readRecords(json.at(list.jsonKey), list.descriptor());
        for (const Json& entry : json.at(list.jsonKey).asArray()) {
            known.requireReferences(entry, list.descriptor());
        }
    }
    level.terrain = Terrain(readStoreys(json.at("cells"), bundle.materials),
                            level.settings.get<double>("cell_size"),
                            placeMeshes(level.meshes, bundle.meshes, bundle.materials));
    readLayers(json, bundle, known, level);
    for (const Json& marker : json.at("markers").asArray()) {
        level.markerProperties[marker.at("id").asId()] =
            readNamedValues(marker.at("properties"),
                            markerPropertyFields(marker.at("type").asId(), bundle.markerProperties,
                                                 bundle.ai.enums),
                            known);
    }
    level.waypointGraphs = json.at("waypoint_graphs").asList([](const Json& graph) {
        return WaypointGraph{graph.at("id").asId(), graph.at("name").asString(),
                             readWaypoints(graph)};
    });
    level.routes = json.at("routes").asList(readRoute);
    level.actors = readActors(json.at("actors"), bundle, known);
    for (const AgentType& type : bundle.agentTypes) {
        const Json& mesh = json.at("navmeshes").at(type.id.text());
        NavInput input = navInputOf(level, type);
        // Obstacles bake tiles again, with these settings.
        if (const std::optional<Problem> problem = whyNotBake(input)) {
            mesh.fail("cannot have been baked. " +
                          problem->message.substr(0, problem->message.size() - 1),
                      problem->code);
        }
        NavTiles tiles = readNavTiles(mesh.at("tiles"), input);
        level.navMeshes[type.id] =
            std::make_shared<NavMesh>(BakedTiles{std::move(input), std::move(tiles)});
    }
    return level;
}

Bundle bundleFrom(Json& json) {
    if (json.stringAt("kind") != "bundle") {
        json.fail(R"(is not an exported bundle: its "kind" should be "bundle")", "bundle.kind");
    }
    migrate(json, "bundle");
    requireAtMost(json.at("materials"), limits::materials, "materials");
    Bundle bundle{.name = json.at("name").asString(),
                  .settings = readFields(json, projectDescriptor()),
                  .materials = readRecords(json.at("materials"), materialDescriptor()),
                  .tilesets = readRecords(json.at("tilesets"), tilesetDescriptor()),
                  .markerTypes = readRecords(json.at("marker_types"), markerTypeDescriptor()),
                  .markerProperties =
                      readRecords(json.at("marker_properties"), markerPropertyDescriptor()),
                  .ai = readAiDefinition(json, standardNodes())};
    bundle.agentTypes = readAgentTypes(json.at("agent_types"), bundle.materials);
    requireDistinctIds(json.at("meshes"));
    bundle.meshes = json.at("meshes").asList([](const Json& mesh) {
        return MeshAsset{mesh.at("id").asId(), mesh.at("name").asString(), readTriangleMesh(mesh)};
    });
    KnownIds known;
    known.declare("material", bundle.materials);
    known.declare("mesh", bundle.meshes);
    known.declare("agent_type", bundle.agentTypes);
    known.declare("team", bundle.ai.teams);
    known.declare("graph", bundle.ai.graphs);
    known.declare("event", bundle.ai.events);
    known.declare("enum", bundle.ai.enums);
    known.declare("marker_type", bundle.markerTypes);
    for (const Json& property : json.at("marker_properties").asArray()) {
        known.requireReferences(property, markerPropertyDescriptor());
    }
    known.declareIdsIn("archetype", json.at("archetypes"));
    const std::vector<FieldDescriptor> keys = startingKeyFields(bundle.ai.keys, bundle.ai.enums);
    bundle.archetypes = json.at("archetypes").asList([&](const Json& archetype) {
        return readMakeUp(archetype, keys, known);
    });
    requireDistinctIds(json.at("levels"));
    bundle.levels = json.at("levels").asList(
        [&](const Json& level) { return readLevelDefinition(level, bundle, known); });
    known.declare("level", bundle.levels);
    known.requireReferences(json, projectDescriptor());
    return bundle;
}

} // namespace

Result<Bundle> readBundle(std::string_view bytes, const std::string& file) {
    return readJson(bytes, file, bundleFrom);
}

} // namespace sandtable
