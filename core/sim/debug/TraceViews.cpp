#include "sim/debug/TraceViews.h"

#include "sim/debug/Phrases.h"

namespace sandtable {
namespace {

std::map<Id, NodeActivity> activityIn(const GameTrace::Moment& moment, std::int64_t tick,
                                      const Id& graph) {
    std::map<Id, NodeActivity> activity;
    const auto light = [&](const GameTrace::Nodes& nodes, NodeActivity how) {
        for (const auto& [holder, node] : nodes) {
            if (holder == graph) {
                activity[node] = how;
            }
        }
    };
    if (moment.tick == tick) {
        light(moment.endings->succeeded, NodeActivity::Succeeded);
        light(moment.endings->failed, NodeActivity::Failed);
    }
    light(moment.standing->running, NodeActivity::Running);
    return activity;
}

} // namespace

TraceViews::TraceViews(std::shared_ptr<const Bundle> bundle)
    : m_bundle(std::move(bundle)), m_placed(indicesById(m_bundle->levels.at(0).actors)) {
    for (const GraphDefinition& graph : m_bundle->ai.graphs) {
        for (const NodeDefinition& node : graph.nodes) {
            m_nodes[{graph.id, node.id}] = {&graph, &node};
            if (node.type->runsGraph()) {
                m_subgraphs.emplace(graph.id, node.fields.get<Id>("graph"));
            }
        }
    }
}

bool TraceViews::holds(const Id& outer, const Id& inner) const {
    const auto [first, end] = m_subgraphs.equal_range(outer);
    return outer == inner ||
           std::any_of(first, end, [&](const auto& call) { return holds(call.second, inner); });
}

std::optional<CompiledGraph::Origin> TraceViews::find(const std::pair<Id, Id>& node) const {
    const auto found = m_nodes.find(node);
    return found != m_nodes.end() ? std::optional(found->second) : std::nullopt;
}

ActorFrame TraceViews::actorFrom(ActorIndex actor, const GameTrace::Moment& moment) const {
    static const ActorDefinition unknown;
    const GameTrace::Standing& standing = *moment.standing;
    const auto placed = m_placed.find(standing.id);
    const ActorDefinition* makeUp = placed != m_placed.end()
                                        ? &m_bundle->levels[0].actors[placed->second]
                                        : findById(m_bundle->archetypes, standing.archetype);
    makeUp = makeUp != nullptr ? makeUp : &unknown;
    return {.index = actor,
            .isPlaced = placed != m_placed.end(),
            .id = standing.id,
            .name = standing.name,
            .makeUp = MakeUp(m_bundle, makeUp),
            .where = {.pose = moment.pose, .bulk = Bulk::of(*makeUp)}};
}

ActorReport TraceViews::reportFrom(const ActorFrame& actor,
                                   const GameTrace::Standing& standing) const {
    ActorReport report{actor.index, actor.id, actor.name};
    for (const auto& node : standing.running) {
        if (const auto origin = find(node)) {
            report.noteRunning(*origin);
        }
    }
    report.lines.push_back(
        {ActorReport::Topic::Path, "Position", shortText(actor.where.pose.position)});
    return report;
}

Frame TraceViews::frameAt(const GameTrace& trace, std::int64_t tick, const Focus& focus) const {
    const LevelDefinition& level = m_bundle->levels[0];
    Frame frame{.bundle = m_bundle,
                .tick = tick,
                .seconds = static_cast<double>(tick) / std::max(trace.tickRate(), 1),
                .occupiedTriggers = std::vector(level.triggers.size(), false),
                .graph = focus.graph};
    for (const std::vector<Record>* passages : {&level.doors, &level.links}) {
        std::ranges::transform(
            *passages, std::back_inserter(frame.passages),
            [](const Record& one) { return Passages::State::atStart(one.fields); });
    }
    const auto isChosen = [&](const ActorFrame& actor) {
        return focus.picked ? actor.index == focus.picked
                            : actor.isPlaced && actor.id == focus.preferred;
    };
    std::optional<ActorIndex> chosen;
    for (const auto& [index, moments] : trace.actors()) {
        const GameTrace::Moment* moment = trace.momentOf(index, tick);
        if (moment == nullptr) {
            continue;
        }
        const ActorFrame& actor = frame.actors.emplace_back(actorFrom(index, *moment));
        if (actor.isPlaced) {
            frame.placed[actor.id] = index;
        }
        chosen = isChosen(actor) ? index : chosen;
        if ((!frame.watched || isChosen(actor)) && holds(moment->standing->graph, focus.graph)) {
            frame.watched = index;
        }
    }
    if (const std::optional<ActorIndex> shown = chosen ? chosen : frame.watched) {
        frame.report = reportFrom(*frame.find(*shown), *trace.momentOf(*shown, tick)->standing);
    }
    frame.motion = chosen ? std::optional(MotionFrame{*chosen}) : std::nullopt;
    if (frame.watched) {
        frame.activity = activityIn(*trace.momentOf(*frame.watched, tick), tick, focus.graph);
    }
    return frame;
}

Chronicle TraceViews::chronicleOf(const GameTrace& trace, ActorIndex actor) const {
    Chronicle chronicle{actor};
    const auto found = trace.actors().find(actor);
    const std::span moments = found != trace.actors().end() ? std::span(found->second)
                                                            : std::span<const GameTrace::Moment>();
    const auto show = [&](const GameTrace::Nodes& nodes, std::int64_t from, std::int64_t until) {
        for (const auto& node : nodes) {
            if (const auto origin = find(node)) {
                chronicle.show(*origin, from, until, false);
            }
        }
    };
    for (auto moment = moments.begin(); moment != moments.end(); ++moment) {
        if (!moment->standing) {
            continue;
        }
        const std::int64_t until = moment + 1 != moments.end() ? moment[1].tick : trace.end() + 1;
        chronicle.name = moment->standing->name;
        show(moment->standing->running, moment->tick, until);
        // An action that ends as it starts is never among those that run.
        GameTrace::Nodes instant = moment->endings->succeeded;
        std::ranges::copy(moment->endings->failed, std::back_inserter(instant));
        if (moment != moments.begin() && moment[-1].standing) {
            std::erase_if(instant, [&](const auto& node) {
                return std::ranges::count(moment[-1].standing->running, node) > 0;
            });
        }
        show(instant, moment->tick, moment->tick + 1);
    }
    for (const LogLine& line : trace.log()) {
        if (line.author == actor) {
            chronicle.noteEvent(line.tick + 1, line.text);
        }
    }
    return chronicle;
}

} // namespace sandtable
