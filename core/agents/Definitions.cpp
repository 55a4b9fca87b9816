#include "agents/Definitions.h"

#include "agents/Components.h"
#include "base/FieldsJson.h"

#include <algorithm>

namespace sandtable {

const Fields* ActorDefinition::component(const TypeDescriptor& type) const {
    const auto found = std::ranges::find_if(
        components, [&](const Fields& fields) { return &fields.type() == &type; });
    return found == components.end() ? nullptr : &*found;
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

AiDefinition readAiDefinition(const Json& bundle, const NodeCatalog& catalog) {
    return {readBrainLibrary(bundle, catalog), readRecords(bundle.at("teams"), teamDescriptor())};
}

Json::Object writeAiDefinition(const AiDefinition& ai) {
    Json::Object members{{"teams", writeRecords(ai.teams)}};
    std::ranges::move(writeBrainLibrary(ai), std::back_inserter(members));
    return members;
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
