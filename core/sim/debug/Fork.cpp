#include "sim/debug/Fork.h"

#include "sim/debug/Phrases.h"

namespace sandtable {
namespace {

using Decisions = std::map<ActorIndex, std::vector<CompiledGraph::Origin>>;

/// Whether it counts as a decision when such a node begins.
bool isDecision(const NodeType& type) {
    return type.isAction() || type.kind == NodeKind::State;
}

Decisions decisionsIn(const World& world) {
    Decisions decisions;
    world.agents().brains().forEachTrace([&](const NodeTrace& trace) {
        const CompiledGraph::Origin& origin = trace.graph->origin(trace.node);
        if (trace.kind == NodeTrace::Kind::Began && isDecision(*origin.node->type)) {
            decisions[trace.actor].push_back(origin);
        }
    });
    return decisions;
}

/// The outermost state or action that it goes on with.
std::optional<CompiledGraph::Origin> occupationOf(const World& world, ActorIndex actor) {
    for (const auto& [origin, activity] : world.agents().brains().activity(actor)) {
        if (activity == NodeActivity::Running && isDecision(*origin.node->type)) {
            return origin;
        }
    }
    return std::nullopt;
}

Answer choiceOf(const World& world, ActorIndex actor, const CompiledGraph::Origin* decision) {
    if (decision != nullptr) {
        return Answer() << (decision->node->type->kind == NodeKind::State ? "entered " : "started ")
                        << nodePhrase(*decision);
    }
    if (const auto occupation = occupationOf(world, actor)) {
        return Answer() << "went on with " << nodePhrase(*occupation);
    }
    return Answer() << (world.isAlive(actor) ? "started nothing" : "was not there");
}

double widestGap(const Trail& trail) {
    double widest = trail.before.size() != trail.after.size() ? 1.0 : 0.0;
    for (std::size_t point = 0; point < std::min(trail.before.size(), trail.after.size());
         ++point) {
        widest = std::max(widest, glm::distance(trail.before[point], trail.after[point]));
    }
    return widest;
}

} // namespace

ForkComparer::ForkComparer(const Fork& fork, const Jobs& jobs)
    : m_before(fork.before, TimelineOptions::keepingNothing()),
      m_after(fork.before, TimelineOptions::keepingNothing()), m_report{fork.tick, fork.tick} {
    constexpr std::size_t mostFollowed = 2000;
    for (Timeline* timeline : {&m_before, &m_after}) {
        timeline->seek(fork.tick, jobs);
        timeline->watch({.everyone = true});
    }
    for (const ActorIndex actor :
         m_before.world().roster().actors() | std::views::take(mostFollowed)) {
        m_trails[actor].actor = actor;
    }
    noteTrails();
}

void ForkComparer::step(const Jobs& jobs) {
    m_before.step(jobs);
    m_after.step(jobs);
    m_report.until = m_after.tick();
    if (!m_report.decisionTick) {
        compareDecisions();
    }
    if ((m_report.until - m_report.from) % ForkReport::stride == 0) {
        noteTrails();
    }
}

void ForkComparer::compareDecisions() {
    Decisions before = decisionsIn(m_before.world());
    Decisions after = decisionsIn(m_after.world());
    for (const auto& [actor, decisions] : before) {
        after.try_emplace(actor);
    }
    const auto identity = [](const CompiledGraph::Origin& origin) {
        return std::tie(origin.graph->id, origin.node->id);
    };
    for (const auto& [actor, now] : after) {
        const std::vector<CompiledGraph::Origin>& then = before[actor];
        const auto [was, is] = std::ranges::mismatch(then, now, {}, identity, identity);
        if (was != then.end() || is != now.end()) {
            const World& home = m_after.world().isAlive(actor) ? m_after.world() : m_before.world();
            m_report.decisionTick = m_after.tick();
            m_report.firstDecision
                << "The first decision that differs is at " << tickPhrase(m_after.tick()) << ": "
                << actorPhrase(home, actor) << " "
                << choiceOf(m_after.world(), actor, is != now.end() ? &*is : nullptr)
                << ", where before it "
                << choiceOf(m_before.world(), actor, was != then.end() ? &*was : nullptr) << ".";
            m_before.watch({});
            m_after.watch({});
            return;
        }
    }
}

void ForkComparer::noteTrails() {
    for (auto& [actor, trail] : m_trails) {
        for (const auto& [timeline, points] :
             {std::pair{&m_before, &trail.before}, {&m_after, &trail.after}}) {
            if (timeline->world().isAlive(actor)) {
                points->push_back(timeline->world().pose(actor).position);
            }
        }
    }
}

ForkReport ForkComparer::report() const {
    constexpr std::size_t mostShown = 50;
    constexpr double leastGap = 0.1;
    std::multimap<double, const Trail*, std::greater<>> byGap;
    for (const auto& [actor, trail] : m_trails) {
        byGap.emplace(widestGap(trail), &trail);
    }
    ForkReport report = m_report;
    for (const auto& [gap, trail] : byGap) {
        if (gap >= leastGap && report.trails.size() < mostShown) {
            report.trails.push_back(*trail);
        }
    }
    return report;
}

} // namespace sandtable
