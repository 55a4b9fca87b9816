#include "sim/debug/Breakpoints.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Nothing unless the trace is of the node's starting.
const char* verbOfStart(const NodeTrace& trace) {
    const NodeType& type = *trace.graph->origin(trace.node).node->type;
    if (type.kind == NodeKind::Condition) {
        return trace.kind == NodeTrace::Kind::Gave && trace.status == Status::Success ? "passed"
                                                                                      : nullptr;
    }
    if (trace.kind != NodeTrace::Kind::Began) {
        return nullptr;
    }
    if (type.descriptor.id == "transition") {
        return "took";
    }
    return type.kind == NodeKind::State ? "entered" : "started";
}

std::vector<ActorIndex> actorsMeant(const Breakpoint& breakpoint, const World& world) {
    if (breakpoint.actor.empty()) {
        return {world.roster().actors().begin(), world.roster().actors().end()};
    }
    const std::optional<ActorIndex> actor = world.roster().actorWith(breakpoint.actor);
    return actor && world.isAlive(*actor) ? std::vector{*actor} : std::vector<ActorIndex>();
}

} // namespace

Breakpoints::Breakpoints(const std::vector<Breakpoint>& all) {
    for (std::size_t place = 0; place < all.size(); ++place) {
        if (all[place].isEnabled) {
            m_armed.push_back({all[place], place, LiveExpression(all[place].condition)});
        }
    }
}

bool Breakpoints::needTraces() const {
    return std::ranges::any_of(
        m_armed, [](const Armed& armed) { return armed.breakpoint.on == Breakpoint::On::Node; });
}

void Breakpoints::prepare(World& world) {
    for (Armed& armed : m_armed) {
        const Record* key = armed.breakpoint.on == Breakpoint::On::Key
                                ? findById(world.bundle().ai.keys, armed.breakpoint.subject)
                                : nullptr;
        armed.before.clear();
        if (key == nullptr) {
            continue;
        }
        if (armed.key.text() != key->name) {
            armed.key = LiveExpression(key->name);
        }
        for (const ActorIndex actor : actorsMeant(armed.breakpoint, world)) {
            armed.before.emplace_back(actor,
                                      armed.key.read(world, actor).value_or(Reading()).value);
        }
    }
}

Breakpoints::Candidates Breakpoints::candidatesFor(Armed& armed, World& world) {
    const Breakpoint& wanted = armed.breakpoint;
    Candidates found;
    if (wanted.on == Breakpoint::On::Node) {
        world.brains().forEachTrace([&](const NodeTrace& trace) {
            const auto& [graph, node] = trace.graph->origin(trace.node);
            const char* verb = node->id == wanted.subject && graph->id == wanted.graph
                                   ? verbOfStart(trace)
                                   : nullptr;
            if (verb != nullptr) {
                found.emplace_back(trace.actor, fmt::format("{} \"{}\"", verb, node->name));
            }
        });
    }
    for (const WorldEvent& event : world.events()) {
        if (const Record& type = world.bundle().ai.events[event.type];
            wanted.on == Breakpoint::On::Event && type.id == wanted.subject) {
            found.emplace_back(event.actor, fmt::format("got the event \"{}\"", type.name));
        }
    }
    for (const auto& [actor, was] : armed.before) {
        const Value now =
            world.isAlive(actor) ? armed.key.read(world, actor).value_or(Reading()).value : was;
        if (now != was) {
            found.emplace_back(actor, fmt::format("has {} go from {} to {}", armed.key.text(),
                                                  displayText({}, was), displayText({}, now)));
        }
    }
    return found;
}

std::optional<BreakpointHit> Breakpoints::check(World& world) {
    for (Armed& armed : m_armed) {
        const Id& only = armed.breakpoint.actor;
        for (const auto& [actor, what] : candidatesFor(armed, world)) {
            if (actor && !only.empty() && world.roster().idOf(*actor) != only) {
                continue;
            }
            // An event for a team or for all has no one actor to ask.
            const std::vector<ActorIndex> asked =
                actor ? std::vector{*actor} : actorsMeant(armed.breakpoint, world);
            if (armed.condition.text().empty() || std::ranges::any_of(asked, [&](ActorIndex one) {
                    return world.isAlive(one) && armed.condition.holds(world, one);
                })) {
                return BreakpointHit{armed.place, actor,
                                     fmt::format("{} {} at tick {}.",
                                                 actor ? world.roster().nameOf(*actor) : "Everyone",
                                                 what, world.tick())};
            }
        }
    }
    return std::nullopt;
}

} // namespace sandtable
