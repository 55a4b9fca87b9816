#include "agents/Definitions.h"

#include "agents/Components.h"
#include "agents/WorldEvents.h"
#include "agents/combat/Weapon.h"
#include "agents/steering/FlockSettings.h"
#include "base/FieldsJson.h"

#include <algorithm>
#include <fmt/format.h>

namespace sandtable {

const Fields* ActorDefinition::component(const TypeDescriptor& type) const {
    const auto found = std::ranges::find_if(
        components, [&](const Fields& fields) { return &fields.type() == &type; });
    return found == components.end() ? nullptr : &*found;
}

const DeclaredComponent* ActorDefinition::component(const Id& type) const {
    const auto found = std::ranges::find(declared, type, &DeclaredComponent::type);
    return found == declared.end() ? nullptr : &*found;
}

std::map<Id, ActorIndex> indicesById(std::span<const ActorDefinition> actors) {
    std::map<Id, ActorIndex> indices;
    for (ActorIndex actor = 0; actor < actors.size(); ++actor) {
        indices.emplace_hint(indices.end(), actors[actor].id, actor);
    }
    return indices;
}

const NodeCatalog& standardNodes() {
    static const NodeCatalog catalog = [] {
        std::vector<NodeType> types = brainNodeTypes();
        std::ranges::move(agentNodeTypes(), std::back_inserter(types));
        std::vector<Fact> facts = brainFacts();
        std::ranges::move(agentFacts(), std::back_inserter(facts));
        return NodeCatalog(std::move(types), std::move(facts));
    }();
    return catalog;
}

bool needsWorld(const NodeType& type) {
    static const NodeCatalog worldless(brainNodeTypes(), {});
    return worldless.find(type.descriptor.id) == nullptr;
}

AiDefinition readAiDefinition(const Json& bundle, const NodeCatalog& catalog) {
    AiDefinition ai{readBrainLibrary(bundle, catalog),
                    readRecords(bundle.at("teams"), teamDescriptor()),
                    readRecords(bundle.at("flocks"), flockDescriptor()),
                    readRecords(bundle.at("tags"), tagDescriptor()),
                    readRecords(bundle.at("weapons"), weaponDescriptor())};
    if (const Json* clips = bundle.find("clips")) {
        ai.clips = clips->asList([](const Json& clip) {
            return ClipLength{clip.at("id").asId(), clip.at("name").asString(),
                              clip.at("seconds").asNumber()};
        });
    }
    const auto isAlike = [](const Record& builtIn, const Record& given) {
        return builtIn.id == given.id && builtIn.fields["type"] == given.fields["type"];
    };
    if (std::ranges::mismatch(builtInEvents(), ai.events, isAlike).in1 != builtInEvents().end()) {
        bundle.at("events").fail("should begin with the built-in events");
    }
    return ai;
}

Json::Object writeAiDefinition(const AiDefinition& ai) {
    Json::Object members{{"teams", writeRecords(ai.teams)},
                         {"flocks", writeRecords(ai.flocks)},
                         {"tags", writeRecords(ai.tags)},
                         {"weapons", writeRecords(ai.weapons)}};
    std::ranges::move(writeBrainLibrary(ai), std::back_inserter(members));
    return members;
}

std::vector<RouteStop> readStops(const Json& route, std::size_t points) {
    const Json* stops = route.find("stops");
    if (stops == nullptr) {
        return std::vector<RouteStop>(points);
    }
    if (stops->asArray().size() != points) {
        stops->fail(fmt::format("should have one entry for each of the {} points", points));
    }
    return stops->asList([](const Json& stop) {
        const auto number = [&](std::string_view key) -> std::optional<double> {
            const Json* given = stop.find(key);
            if (given == nullptr || given->is<std::nullptr_t>()) {
                return std::nullopt;
            }
            if (const auto cause =
                    whyInvalid(*routePointDescriptor().field(key), given->asNumber())) {
                given->fail(*cause);
            }
            return given->asNumber();
        };
        return RouteStop{number("wait").value_or(0.0), number("facing"),
                         stop.membersExcept({"wait", "facing"})};
    });
}

Route readRoute(const Json& json) {
    return {json.at("id").asId(), json.at("name").asString(), readFields(json, routeDescriptor()),
            json.at("points").asList(&Json::asPosition),
            readStops(json, json.at("points").asArray().size())};
}

Json writeRoute(const Route& route) {
    Json json = Json::object({{"id", route.id}, {"name", route.name}});
    json.addAll(writeFields(route.settings));
    json.add("points", Json::arrayOf(route.points, std::identity()));
    Json::Array stops;
    for (std::size_t point = 0; point < route.points.size(); ++point) {
        const auto [wait, facing, unknown] = route.stopAt(point);
        stops.push_back(Json::object({{"wait", wait}, {"facing", facing ? Json(*facing) : Json()}})
                            .onOneLine());
    }
    json.add("stops", std::move(stops));
    return json;
}

} // namespace sandtable
