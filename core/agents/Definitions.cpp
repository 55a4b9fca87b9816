#include "agents/Definitions.h"

#include "agents/Components.h"
#include "base/FieldsJson.h"

#include <algorithm>
#include <set>

namespace sandtable {

const Fields* ActorDefinition::component(const TypeDescriptor& type) const {
    const auto found = std::ranges::find_if(
        components, [&](const Fields& fields) { return &fields.type() == &type; });
    return found == components.end() ? nullptr : &*found;
}

const NodeCatalog& standardNodes() {
    static const NodeCatalog catalog([] {
        std::vector<NodeType> types = brainNodeTypes();
        std::ranges::move(agentNodeTypes(), std::back_inserter(types));
        return types;
    }());
    return catalog;
}

AiDefinition readAiDefinition(const Json& bundle, const NodeCatalog& catalog) {
    AiDefinition ai{.teams = readRecords(bundle.at("teams"), teamDescriptor()),
                    .keys = readRecords(bundle.at("keys"), keyDescriptor())};
    std::set<std::string> keyNames;
    for (std::size_t index = 0; index < ai.keys.size(); ++index) {
        const Json& json = bundle.at("keys").asArray()[index];
        if (const auto cause = whyInvalidKey(ai.keys[index])) {
            json.fail(*cause);
        }
        if (!keyNames.insert(ai.keys[index].name).second) {
            json.fail("has the name of an earlier key");
        }
    }
    const KeyTable keys(ai.keys);
    requireDistinctIds(bundle.at("graphs"));
    ai.graphs = bundle.at("graphs").asList(
        [&](const Json& graph) { return readGraphDefinition(graph, catalog, keys); });
    return ai;
}

Json::Object writeAiDefinition(const AiDefinition& ai) {
    return {{"teams", writeRecords(ai.teams)},
            {"keys", writeRecords(ai.keys)},
            {"graphs", Json::arrayOf(ai.graphs, writeGraphDefinition)}};
}

Route readRoute(const Json& json) {
    return {json.at("id").asId(), json.at("name").asString(), readFields(json, routeDescriptor()),
            json.at("points").asList(&Json::asPosition)};
}

Json writeRoute(const Route& route) {
    Json json = Json::object({{"id", route.id}, {"name", route.name}});
    json.addAll(writeFields(route.settings));
    json.add("points", Json::arrayOf(route.points, std::identity()));
    return json;
}

} // namespace sandtable
