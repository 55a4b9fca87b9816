#include "agents/Components.h"
#include "base/FieldsJson.h"
#include "base/Format.h"
#include "base/JsonText.h"
#include "base/Limits.h"
#include "nav/bake/BakeLimits.h"
#include "nav/mesh/NavMesh.h"
#include "sim/Bundle.h"
#include "sim/Descriptors.h"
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

    void requireReferences(const Json& object, const TypeDescriptor& type) const {
        for (const FieldDescriptor& field : type.fields) {
            const Json& value = object.at(field.id);
            if (field.type == FieldType::Reference && !value.asId().empty() &&
                !m_ids.at(field.refersTo).contains(value.asId())) {
                value.fail(fmt::format("is \"{}\", which is not in the bundle", value.asString()));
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

ActorDefinition readActorDefinition(const Json& json, const KnownIds& known) {
    ActorDefinition actor{.id = json.at("id").asId(),
                          .name = json.at("name").asString(),
                          .archetype = json.at("archetype").asId(),
                          .position = json.at("position").asPosition(),
                          .facing = json.at("facing").asNumber()};
    if (std::abs(actor.facing) > 360.0) {
        json.at("facing").fail("should be from -360 to 360");
    }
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

LevelDefinition readLevelDefinition(const Json& json, const Bundle& bundle, KnownIds& known) {
    LevelDefinition level{.id = json.at("id").asId(),
                          .name = json.at("name").asString(),
                          .settings = readFields(json, levelDescriptor())};
    for (const LevelList& list : levelLists()) {
        level.*list.records = readRecords(json.at(list.jsonKey), list.descriptor());
        for (const Json& entry : json.at(list.jsonKey).asArray()) {
            known.requireReferences(entry, list.descriptor());
        }
    }
    level.terrain = Terrain(readStoreys(json.at("cells"), bundle.materials),
                            level.settings.get<double>("cell_size"),
                            placeMeshes(level.meshes, bundle.meshes, bundle.materials));
    requireDistinctIds(json.at("waypoint_graphs"));
    level.waypointGraphs = json.at("waypoint_graphs").asList([](const Json& graph) {
        return WaypointGraph{graph.at("id").asId(), graph.at("name").asString(),
                             readWaypoints(graph)};
    });
    known.declare("waypoint_graph", level.waypointGraphs);
    requireDistinctIds(json.at("routes"));
    level.routes = json.at("routes").asList(readRoute);
    known.declare("route", level.routes);
    requireAtMost(json.at("actors"), limits::actors, "actors");
    requireDistinctIds(json.at("actors"));
    level.actors = json.at("actors").asList(
        [&](const Json& actor) { return readActorDefinition(actor, known); });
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
