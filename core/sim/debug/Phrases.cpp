#include "sim/debug/Phrases.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// A huge number has no fraction to lose, and rounding it could overflow.
double roundedOff(double number, double parts) {
    constexpr double huge = 1e15;
    return std::abs(number) < huge ? roundTo(number, parts) : number;
}

} // namespace

Phrase actorPhrase(const World& world, ActorIndex actor) {
    return {.text = world.roster().nameOf(actor), .actor = actor};
}

Phrase nodePhrase(const CompiledGraph::Origin& origin) {
    const NodeDefinition& node = *origin.node;
    std::string name = node.name;
    if (name == node.type->descriptor.label && node.type->descriptor.id == "transition") {
        const NodeDefinition* target = findById(origin.graph->nodes, node.fields.get<Id>("to"));
        name += target != nullptr ? " to " + target->name : "";
    }
    return {fmt::format("\"{}\"", name), origin.graph->id, node.id};
}

std::string nameOfBranch(const CompiledGraph& graph, std::uint32_t node) {
    const std::vector<std::uint32_t>& below = graph.anatomy(node).children;
    const NodeDefinition& own = *graph.origin(node).node;
    if (own.name != own.type->descriptor.label || below.empty()) {
        return own.name;
    }
    if (own.type->runsGraph()) {
        return graph.origin(below.front()).graph->name;
    }
    return own.type->kind == NodeKind::Branch ? nameOfBranch(graph, below.front()) : own.name;
}

std::string shortText(const Value& value) {
    constexpr int thousandths = 1000;
    if (const auto* vector = std::get_if<Vec3>(&value)) {
        return displayText({}, Vec3(roundedOff(vector->x, 10), roundedOff(vector->y, 10),
                                    roundedOff(vector->z, 10)));
    }
    if (value == Value(Id())) {
        return "nobody";
    }
    if (value == Value(std::numeric_limits<double>::max())) {
        return "infinite";
    }
    const auto* number = std::get_if<double>(&value);
    return displayText({}, number != nullptr ? roundedOff(*number, thousandths) : value);
}

} // namespace sandtable
