#include "sim/debug/Chronicle.h"

#include "stage/Log.h"

#include <set>

namespace sandtable {
namespace {

/// Draws out the node's spell if it had one until now, or else begins one in the first free lane.
void extend(std::vector<Lane>& lanes, const CompiledGraph::Origin& origin, std::int64_t tick,
            std::int64_t until, bool isAfresh, bool fails) {
    for (Lane& lane : lanes) {
        if (Spell& last = lane.back(); !isAfresh && last.until >= tick && last.fails == fails &&
                                       last.node == origin.node->id &&
                                       last.graph == origin.graph->id) {
            last.until = std::max(last.until, until);
            return;
        }
    }
    const auto free =
        std::ranges::find_if(lanes, [&](const Lane& lane) { return lane.back().until <= tick; });
    (free != lanes.end() ? *free : lanes.emplace_back())
        .push_back({tick, until, origin.node->name, origin.graph->id, origin.node->id, fails});
}

} // namespace

void Chronicle::show(const CompiledGraph::Origin& origin, std::int64_t from, std::int64_t until,
                     bool isAfresh, bool fails) {
    const NodeType& type = *origin.node->type;
    if (type.kind == NodeKind::State) {
        extend(states, origin, from, until, isAfresh, false);
    } else if (type.isAction()) {
        extend(actions, origin, from, until, false, fails);
    }
}

void Chronicle::noteEvent(std::int64_t tick, const std::string& text) {
    if (events.empty() || events.back().from != tick) {
        events.push_back({tick, tick + 1, text});
    } else {
        events.back().label += '\n' + text;
    }
}

Chronicler::Chronicler(ActorIndex actor, const std::vector<std::string>& plotted)
    : m_chronicle{actor} {
    for (const std::string& expression : plotted) {
        m_plotted.emplace_back(expression);
        m_chronicle.plots.push_back({expression});
    }
}

void Chronicler::note(World& world) {
    const ActorIndex actor = m_chronicle.actor;
    noteEvents(world);
    if (world.isAlive(actor)) {
        m_chronicle.name = world.roster().nameOf(actor);
        noteNodes(world);
    }
    for (std::size_t index = 0; index < m_plotted.size(); ++index) {
        Plot& plot = m_chronicle.plots[index];
        plot.values.push_back(std::numeric_limits<float>::quiet_NaN());
        if (world.isAlive(actor)) {
            const auto reading = m_plotted[index].read(world, actor);
            plot.fault = reading ? "" : reading.error();
            plot.values.back() = reading
                                     ? static_cast<float>(std::clamp(reading->number, -1e30, 1e30))
                                     : plot.values.back();
        }
    }
}

void Chronicler::noteNodes(const World& world) {
    const Brains& brains = world.agents().brains();
    const auto show = [&](const CompiledGraph::Origin& origin, bool isAfresh, bool fails = false) {
        m_chronicle.show(origin, world.tick(), world.tick() + 1, isAfresh, fails);
    };
    std::vector<CompiledGraph::Origin> begun;
    std::set<const NodeDefinition*> failed;
    brains.forEachTrace([&](const NodeTrace& trace) {
        if (trace.actor != m_chronicle.actor) {
            return;
        }
        if (trace.kind == NodeTrace::Kind::Began) {
            begun.push_back(trace.graph->origin(trace.node));
        } else if (trace.kind == NodeTrace::Kind::Gave && trace.status == Status::Failure) {
            failed.insert(trace.graph->origin(trace.node).node);
        }
    });
    // Those that go on come first, so that they keep their lanes, and then those that stay.
    std::vector<CompiledGraph::Origin> staying;
    for (const auto& [origin, activity] : brains.activity(m_chronicle.actor)) {
        const bool isNew =
            std::erase_if(begun,
                          [node = origin.node, isRunning = activity == NodeActivity::Running](
                              const auto& one) { return isRunning && one.node == node; }) > 0;
        if (isNew) {
            staying.push_back(origin);
        } else if (activity == NodeActivity::Running) {
            show(origin, false);
        }
    }
    for (const CompiledGraph::Origin& origin : staying) {
        show(origin, true);
    }
    for (const CompiledGraph::Origin& origin : begun) {
        show(origin, false, failed.contains(origin.node));
    }
}

void Chronicler::noteEvents(const World& world) {
    const ActorIndex actor = m_chronicle.actor;
    const Mind* mind = world.agents().brains().findMind(actor);
    for (const WorldEvent& event : world.events()) {
        if (event.actor == actor || (mind != nullptr && event.reaches(actor, mind->team))) {
            m_chronicle.noteEvent(world.tick(), eventText(world, event));
        }
    }
}

} // namespace sandtable
