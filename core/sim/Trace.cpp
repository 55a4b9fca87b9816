#include "sim/Trace.h"

#include "agents/Components.h"
#include "base/JsonText.h"
#include "base/Text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr std::string_view resultLetters = "SFR"; // In the order of Status.

class ScriptedLeaf final : public GameNode {
public:
    explicit ScriptedLeaf(std::string letters) : m_letters(std::move(letters)) {}

    Status tick(const GameCall& call) const override {
        const char letter = m_letters[std::min<std::size_t>(call.now(), m_letters.size() - 1)];
        return static_cast<Status>(resultLetters.find(letter));
    }

private:
    std::string m_letters;
};

class NoWorld final : public Host {
public:
    Pose pose(ActorIndex) const override { return {}; }
    void actorsNear(const Vec3&, double, std::vector<ActorIndex>& found) const override {
        found.clear();
    }
    bool hasLineOfSight(const SightLine&) const override { return false; }
    MoveStatus moveStatus(ActorIndex) const override { return MoveStatus::OffMesh; }
    std::optional<Vec3> randomReachablePoint(ActorIndex, double, std::uint32_t) const override {
        return std::nullopt;
    }
    void requestMove(ActorIndex, const MoveRequest&) override {}
    void stopMoving(ActorIndex) override {}
};

void requireScriptable(const std::string& name, const Json& letters, const BrainLibrary& library) {
    const auto node = std::ranges::find(library.customNodes, name, &CustomNodeDefinition::name);
    if (node == library.customNodes.end()) {
        std::vector<std::string> known;
        std::ranges::transform(library.customNodes, std::back_inserter(known),
                               &CustomNodeDefinition::name);
        letters.fail("is not one of the project's custom nodes" + suggestionFor(name, known));
    }
    const auto& kind = node->fields.get<std::string>("kind");
    if (kind != "action" && kind != "condition") {
        letters.fail(fmt::format("is a {}, and only leaves can be scripted", kind));
    }
    const std::string& text = letters.asString();
    if (text.empty() ||
        text.find_first_not_of(kind == "action" ? "SFR" : "SF") != std::string::npos) {
        letters.fail(kind == "action"
                         ? "should be one or more of the letters S, F and R"
                         : "is a condition, so it should be one or more of the letters S and F");
    }
}

std::optional<Trace::Step> stepFor(const Note& note, const BrainLibrary& library,
                                   std::int64_t tick) {
    using enum Note::Kind;
    if (note.kind != Started && note.kind != Finished && note.kind != Stopped) {
        return std::nullopt;
    }
    const NodeDefinition& node = *note.graph->origin(note.node).node;
    if (!node.type->isCustom()) {
        return std::nullopt;
    }
    const char* ending = note.kind == Finished ? "finish" : "stop";
    return {{tick, note.kind == Started ? "start" : ending,
             findById(library.customNodes, node.fields.get<Id>("node"))->name}};
}

} // namespace

Result<TraceScript> readTraceScript(std::string_view bytes, const std::string& file,
                                    const BrainLibrary& library) {
    return readJson(bytes, file, [&](const Json& json) {
        constexpr int mostTicks = 1'000'000;
        TraceScript script{.ticks = json.at("ticks").asInt(0, mostTicks)};
        for (const auto& [key, value] : json.asObject()) {
            if (key != "ticks" && key != "leaves") {
                value.fail(R"(is not known: a script has "ticks" and "leaves")");
            }
        }
        for (const auto& [name, letters] : json.membersAt("leaves")) {
            requireScriptable(name, letters, library);
            script.leaves[name] = letters.asString();
        }
        return script;
    });
}

Trace traceGraph(const AiDefinition& ai, const Id& graph, const TraceScript& script, int tickRate,
                 std::uint64_t seed) {
    GameNodes leaves;
    for (const auto& [name, letters] : script.leaves) {
        leaves[name] = std::make_shared<ScriptedLeaf>(letters);
    }
    const std::vector<Route> noRoutes;
    Agents agents(ai, noRoutes, tickRate, seed, std::move(leaves));
    ActorDefinition actor{.name = "self"};
    actor.components.emplace_back(brainComponent())["graph"] = graph;
    agents.brains().watch(agents.add(actor));
    NoWorld host;
    Trace trace;
    for (std::int64_t tick = 0; tick < script.ticks; ++tick) {
        agents.think(host, tick, Jobs());
        trace.results += resultLetters[static_cast<std::size_t>(agents.brains().mind(0).result)];
        agents.brains().forEachNote([&](const Note& note, const std::optional<Value>&) {
            if (auto step = stepFor(note, ai, tick)) {
                trace.steps.push_back(std::move(*step));
            }
        });
        std::ranges::move(readLog(
                              agents.brains(), [&](ActorIndex) { return actor.name; }, tick),
                          std::back_inserter(trace.log));
    }
    return trace;
}

} // namespace sandtable
