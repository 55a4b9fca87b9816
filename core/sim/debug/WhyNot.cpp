#include "sim/debug/WhyNot.h"

#include "sim/debug/Explainer.h"
#include "sim/debug/SightReason.h"

namespace sandtable {
namespace {

/// A graph may be run from several places. This is the one that the think came closest to.
std::optional<std::uint32_t> closestUse(const ThinkRecord& think, const NodeQuestion& question) {
    const CompiledGraph& graph = *think.graph();
    std::optional<std::uint32_t> closest;
    std::size_t fewest = SIZE_MAX;
    for (std::uint32_t node = 0; node < graph.nodeCount(); ++node) {
        if (graph.origin(node).node->id != question.node ||
            graph.origin(node).graph->id != question.graph) {
            continue;
        }
        std::size_t away = 0;
        for (std::uint32_t outer = node; outer != 0 && !think[outer].wasLookedAt; ++away) {
            outer = graph.anatomy(outer).parent.value_or(0);
        }
        if (away < fewest) {
            closest = node;
            fewest = away;
        }
    }
    return closest;
}

} // namespace

Answer whyNot(const History& history, const NodeQuestion& question, const WorkContext& work) {
    ThinkRecord think(history, question.actor, question.ticks, work.jobs);
    const Phrase who = actorPhrase(think.world(), question.actor);
    const Phrase when = tickPhrase(think.world().tick());
    Answer answer;
    if (think.graph() == nullptr) {
        return answer << who << " had no brain at work at " << when << ".";
    }
    const std::optional<std::uint32_t> node = closestUse(think, question);
    if (!node) {
        return answer
               << who << " was running \"" + think.graph()->definition().name + "\" at " << when
               << ", which does not reach that node: it is loose, disabled, or in another graph.";
    }
    Explainer explainer(history, think, work, answer);
    const NodeRecord& record = think[*node];
    const NodeType& type = *think.graph()->origin(*node).node->type;
    answer << nodePhrase(think.graph()->origin(*node));
    if (record.result == Status::Failure) {
        answer << " failed for " << who << " at " << when << ", because ";
        explainer.whyFailed(*node);
    } else if (explainer.wasReached(*node)) {
        answer << (record.result == Status::Success ? " did run, and succeeded, for "
                                                    : " was running for ")
               << who << " at " << when;
    } else {
        const char* verb =
            type.kind == NodeKind::State ? " was not active for " : " did not run for ";
        answer << (type.descriptor.id == "transition" ? " was not taken by " : verb) << who
               << " at " << when << ", because ";
        explainer.whyUnreached(*node);
    }
    return answer << ".";
}

Answer whyNotSeen(const History& history, ActorIndex viewer, std::optional<ActorIndex> target,
                  std::int64_t ticks, const Jobs& jobs) {
    Timeline timeline(history, TimelineOptions::keepingNothing());
    timeline.seek(std::max<std::int64_t>(ticks - 1, 0), jobs);
    timeline.applyDueInputs();
    World& world = timeline.world();
    Answer answer;
    if (!world.isAlive(viewer) || (target && !world.isAlive(*target))) {
        return answer << "One of the two was not there at " << tickPhrase(ticks) << ".";
    }
    world.sense(jobs); // This world goes no further, so half a tick does no harm.
    return answer << "For " << actorPhrase(world, viewer) << " at " << tickPhrase(world.tick() + 1)
                  << ", " << explainSight(world, viewer, target) << ".";
}

} // namespace sandtable
