#include "sim/debug/PlanReport.h"

#include "brain/planning/Plan.h"
#include "sim/debug/Phrases.h"

namespace sandtable {
namespace {

std::vector<PlanReport::Branch> branchesIn(const PlanReport& report, const PlanReport::Lists& lists,
                                           std::optional<std::size_t> chosenAction) {
    using After = PlanReport::Branch::After;
    const bool isUncertain = lists[0] != 0;
    std::vector<std::pair<PlanReport::Stored, After>> found;
    for (const After after : {After::Success, After::Failure}) {
        std::size_t number = lists[after == After::Success ? 1 : 0];
        while (number != 0 && number <= report.tree.size()) {
            const PlanReport::Stored& stored = report.tree[number - 1];
            // A live edit can remove an action that the tree still has.
            if (stored.action < report.actions.size()) {
                found.emplace_back(stored, isUncertain ? after : After::Certain);
            }
            number = stored.sibling;
        }
    }
    std::ranges::sort(found, std::greater(), [](const auto& entry) {
        const auto& [stored, after] = entry;
        return std::tuple(after != After::Failure, stored.visits, stored.total, -stored.action);
    });
    std::vector<PlanReport::Branch> branches;
    branches.reserve(found.size());
    for (const auto& [stored, after] : found) {
        branches.push_back({.name = report.actions[stored.action].name,
                            .node = report.actions[stored.action].node,
                            .visits = stored.visits,
                            .value = stored.total / static_cast<double>(stored.visits),
                            .after = after,
                            .isChosen = chosenAction == stored.action,
                            .next = stored.next});
    }
    return branches;
}

void copySearchTree(const CompiledGraph& graph, const Plan& plan, const std::byte* state,
                    PlanReport& report) {
    if (plan.planner() == nullptr) {
        return;
    }
    for (const auto& action : plan.planner()->actions()) {
        report.actions.push_back(
            {nameOfBranch(graph, action->index()), graph.origin(action->index()).node->id});
    }
    report.tree.resize(std::min(report.branches, report.room));
    for (std::size_t number = 1; number <= report.tree.size(); ++number) {
        const SearchTree::Branch branch = plan.tree().branch(state, number);
        report.tree[number - 1] = {branch.total, branch.visits, branch.action, branch.sibling,
                                   branch.after};
    }
    report.first = branchesIn(report, {0, plan.tree().summary(state).first}, plan.choiceIn(state));
}

} // namespace

std::vector<PlanReport::Branch> PlanReport::below(const Branch& branch) const {
    return branchesIn(*this, branch.next, std::nullopt);
}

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
                               plan.tree().capacity()});
            copySearchTree(*graph, plan, state, reports.back());
        }
    }
    return reports;
}

} // namespace sandtable
