#include "brain/planning/Plan.h"

#include "brain/planning/PlanSearch.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr int smallestTree = 1;
constexpr int largestTree = UINT16_MAX;

FieldDescriptor budgetField(std::string id, std::string label, std::string help, int iterations,
                            int most) {
    return bindable(
        wholeField(std::move(id), std::move(label), std::move(help), iterations, 1, most));
}

} // namespace

Plan::Plan(NodeSetup& setup)
    : Node(setup),
      m_planner(children().empty() ? nullptr : dynamic_cast<const Planner*>(children().front())),
      m_inputs(setup.ports().inputs), m_iterations(setup.input("iterations")),
      m_perThink(setup.input("per_think")), m_exploration(setup.input("exploration")),
      m_tree(setup,
             std::clamp(setup.fields().get<std::int32_t>("tree_size"), smallestTree, largestTree)),
      m_choice(setup.lastingState<std::uint16_t>()) {
    setup.traits.allow(Status::Running, true);
    const GraphDefinition* graph =
        findById(setup.symbols().library().graphs, setup.fields().get<Id>("graph"));
    if (graph != nullptr && m_planner == nullptr) {
        setup.reject("node.not_a_planner",
                     fmt::format("needs a planner to search, but the root of \"{}\" is no Planner",
                                 graph->name));
    } else if (m_planner != nullptr && m_planner->actions().size() > m_tree.capacity()) {
        setup.warn("node.small_tree",
                   fmt::format("has room for {} branches, so it cannot try all {} actions",
                               m_tree.capacity(), m_planner->actions().size()));
    }
}

std::optional<std::size_t> Plan::choiceIn(const std::byte* state) const {
    const std::size_t choice = loadBytes<std::uint16_t>(state + m_choice.offset);
    return choice > 0 ? std::optional(choice - 1) : std::nullopt;
}

Status Plan::tick(Tick& tick) const {
    for (const Assignment& input : m_inputs) {
        input.apply(tick);
    }
    if (tick.isRunning(*m_planner)) {
        return tick.run(*m_planner);
    }
    return tick.isRunning(*this) || start(tick) ? search(tick) : Status::Failure;
}

bool Plan::start(Tick& tick) const {
    m_tree.clear(tick.state());
    tick.set(m_choice, 0);
    return m_planner->start(tick) != nullptr;
}

Status Plan::search(Tick& tick) const {
    const auto budget = tick.read<std::uint32_t>(m_iterations);
    const std::uint32_t left = budget - std::min(budget, m_tree.summary(tick.state()).iterations);
    const std::uint32_t now = std::min(left, tick.read<std::uint32_t>(m_perThink));
    PlanSearch search(*m_planner, m_tree, tick);
    search.iterate(now, tick.read<double>(m_exploration));
    if (now < left) {
        return Status::Running;
    }
    const std::optional<std::size_t> best = search.best();
    if (!best) {
        return Status::Failure;
    }
    tick.set(m_choice, static_cast<std::uint16_t>(*best + 1));
    m_planner->setChoice(tick, *best);
    return tick.run(*m_planner);
}

NodeType describePlan() {
    return {
        .descriptor =
            {.id = std::string(planType),
             .label = "Plan",
             .category = "Planning",
             .help = "Searches a planner by Monte Carlo tree search, runs the action that it "
                     "chooses, and gives its result. Fails if no action is possible.",
             .fields =
                 {referenceField("graph", "Planner", "The planner to search.", "graph"),
                  budgetField("iterations", "Iterations",
                              "How many sequences of actions it imagines before it chooses.", 500,
                              1'000'000),
                  budgetField("per_think", "Per think",
                              "How many of those it imagines on one think. It runs until all are "
                              "done.",
                              100, 100'000),
                  wholeField("tree_size", "Tree size",
                             "The most branches that it keeps. Each takes 24 bytes in every actor.",
                             512, smallestTree, largestTree),
                  {.id = "exploration",
                   .label = "Exploration",
                   .help = "Higher spreads its iterations over the actions, and lower spends them "
                           "on those that look best.",
                   .defaultValue = 1.0,
                   .min = 0,
                   .max = 100,
                   .bindable = true}}},
        .caption = "{graph}, {iterations} iterations",
        .create = createNode<Plan>};
}

} // namespace sandtable
