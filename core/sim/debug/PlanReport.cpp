#include "sim/debug/PlanReport.h"

#include "brain/planning/Plan.h"
#include "sim/debug/Phrases.h"

#include <deque>

namespace sandtable {
namespace {

/// Reads a tree breadth first, so that what is cut short is the deepest.
class TreeReader {
public:
    TreeReader(const CompiledGraph& graph, const Plan& plan, const std::byte* state)
        : m_graph(graph), m_plan(plan), m_state(state) {}

    std::vector<PlanReport::Branch> read() {
        std::vector<PlanReport::Branch> first;
        fill(first, {0, m_plan.tree().summary(m_state).first});
        while (!m_waiting.empty() && m_count < PlanReport::mostBranches) {
            const auto [shown, stored] = m_waiting.front();
            m_waiting.pop_front();
            fill(shown->below, stored.after);
        }
        return first;
    }

private:
    using After = PlanReport::Branch::After;

    const CompiledGraph::Origin& originOf(const SearchTree::Branch& branch) const {
        return m_graph.origin(m_plan.planner()->actions()[branch.action]->index());
    }

    void fill(std::vector<PlanReport::Branch>& shown, std::array<std::uint16_t, 2> lists) {
        const bool isUncertain = lists[0] != 0;
        std::vector<std::pair<SearchTree::Branch, After>> found;
        for (const After after : {After::Success, After::Failure}) {
            for (std::uint16_t number = lists[after == After::Success ? 1 : 0]; number != 0;) {
                const SearchTree::Branch branch = m_plan.tree().branch(m_state, number);
                // A live edit can remove an action that the tree still has.
                if (branch.action < m_plan.planner()->actions().size()) {
                    found.emplace_back(branch, isUncertain ? after : After::Certain);
                }
                number = branch.sibling;
            }
        }
        std::ranges::sort(found, std::greater(), [](const auto& entry) {
            const auto& [branch, after] = entry;
            return std::tuple(after != After::Failure, branch.visits, branch.total, -branch.action);
        });
        shown.reserve(found.size()); // So that none moves while it waits.
        for (const auto& [branch, after] : found) {
            const std::uint32_t action = m_plan.planner()->actions()[branch.action]->index();
            shown.push_back(
                {.name = nameOfBranch(m_graph, action),
                 .node = originOf(branch).node->id,
                 .visits = branch.visits,
                 .value = branch.value(),
                 .after = after,
                 .isChosen = m_count == 0 && m_plan.choiceIn(m_state) == branch.action});
            m_waiting.emplace_back(&shown.back(), branch);
        }
        m_count += found.size();
    }

    const CompiledGraph& m_graph;
    const Plan& m_plan;
    const std::byte* m_state;
    std::deque<std::pair<PlanReport::Branch*, SearchTree::Branch>> m_waiting;
    std::size_t m_count = 0;
};

} // namespace

const PlanReport::Branch* PlanReport::choice() const {
    const auto chosen = std::ranges::find_if(first, &Branch::isChosen);
    return chosen != first.end() ? &*chosen : nullptr;
}

std::vector<PlanReport> reportPlans(const Brains& brains, ActorIndex actor) {
    std::vector<PlanReport> reports;
    const Mind* mind = brains.findMind(actor);
    const CompiledGraph* graph = mind != nullptr ? mind->graph : nullptr;
    for (std::uint32_t node = 0; graph != nullptr && node < graph->nodeCount(); ++node) {
        const NodeDefinition& definition = *graph->origin(node).node;
        if (definition.type->descriptor.id != planType) {
            continue;
        }
        const auto& plan = dynamic_cast<const Plan&>(graph->node(node));
        const std::byte* state = brains.nodeState(actor);
        if (const SearchTree::Summary summary = plan.tree().summary(state);
            summary.iterations > 0) {
            reports.push_back({node, nameOfBranch(*graph, node), definition.fields.get<Id>("graph"),
                               graph->isRunning(node, state), summary.iterations, summary.branches,
                               plan.tree().capacity(), TreeReader(*graph, plan, state).read()});
        }
    }
    return reports;
}

} // namespace sandtable
