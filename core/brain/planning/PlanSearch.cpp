#include "brain/planning/PlanSearch.h"

#include <numbers>

namespace sandtable {

double portableLog(double count) {
    double halvings = 0;
    while (count >= 2) {
        count /= 2;
        ++halvings;
    }
    const double ratio = (count - 1) / (count + 1);
    const double square = ratio * ratio;
    double series = 0;
    for (int odd = 11; odd > 0; odd -= 2) {
        series = (series * square) + (1.0 / odd);
    }
    return (halvings * std::numbers::ln2) + (2 * ratio * series);
}

PlanSearch::PlanSearch(const Planner& planner, const SearchTree& tree, const Tick& tick)
    : m_planner(planner), m_tree(tree), m_tick(tick.unwatched()),
      m_summary(tree.summary(tick.state())) {}

void PlanSearch::iterate(std::uint32_t count, double exploration) {
    m_planner.saveVariables(m_tick);
    for (std::uint32_t done = 0; done < count; ++done) {
        iterateOnce(exploration);
        m_planner.restoreVariables(m_tick);
    }
    m_tree.store(m_tick.state(), m_summary);
}

void PlanSearch::iterateOnce(double exploration) {
    std::array<std::uint16_t, limits::planHorizon> path{};
    std::size_t depth = 0;
    Fork fork;
    bool isInTree = true;
    for (int step = 0; step < m_planner.horizon() && !m_planner.hasEnded(m_tick) && listPossible();
         ++step) {
        std::uint16_t branch = 0;
        if (isInTree) {
            const std::uint64_t visits = findBranches(fork);
            const auto untried = std::ranges::find_if(
                m_possible, [this](std::uint16_t action) { return m_branchOf[action] == 0; });
            const bool grows =
                untried != m_possible.end() && m_summary.branches < m_tree.capacity();
            branch = grows ? grow(fork, *untried) : mostPromising(visits, exploration);
            isInTree = !grows && branch != 0;
        }
        std::uint16_t action = m_possible.front();
        if (branch != 0) {
            path[depth++] = branch;
            action = m_tree.branch(m_tick.state(), branch).action;
        } else if (m_possible.size() > 1) {
            action = m_possible[static_cast<std::size_t>(m_tick.random().nextFraction() *
                                                         static_cast<double>(m_possible.size()))];
        }
        fork = {branch, m_planner.actions()[action]->imagine(m_tick)};
    }
    record(std::span(path).first(depth), m_planner.reward(m_tick));
}

bool PlanSearch::listPossible() {
    const std::vector<const PlanAction*>& actions = m_planner.actions();
    std::size_t count = 0;
    for (std::size_t action = 0; action < actions.size(); ++action) {
        if (actions[action]->isPossible(m_tick)) {
            m_possibleRoom[count++] = static_cast<std::uint16_t>(action);
        }
    }
    m_possible = std::span(m_possibleRoom).first(count);
    return count > 0;
}

std::uint64_t PlanSearch::findBranches(Fork fork) {
    std::fill_n(m_branchOf.begin(), m_planner.actions().size(), 0);
    std::uint64_t visits = 0;
    for (std::uint16_t number = firstAt(fork); number != 0;) {
        const SearchTree::Branch branch = m_tree.branch(m_tick.state(), number);
        m_branchOf.at(branch.action) = number;
        visits += branch.visits;
        number = branch.sibling;
    }
    return visits;
}

std::uint16_t PlanSearch::firstAt(Fork fork) const {
    return fork.branch == 0
               ? m_summary.first
               : m_tree.branch(m_tick.state(), fork.branch).after[fork.cameOff ? 1 : 0];
}

std::uint16_t PlanSearch::grow(Fork fork, std::uint16_t action) {
    const std::uint16_t number = ++m_summary.branches;
    m_tree.store(m_tick.state(), number, {.action = action, .sibling = firstAt(fork)});
    if (fork.branch == 0) {
        m_summary.first = number;
    } else {
        SearchTree::Branch above = m_tree.branch(m_tick.state(), fork.branch);
        above.after[fork.cameOff ? 1 : 0] = number;
        m_tree.store(m_tick.state(), fork.branch, above);
    }
    return number;
}

std::uint16_t PlanSearch::mostPromising(std::uint64_t visits, double exploration) const {
    if (visits == 0) {
        return 0;
    }
    const double logOfVisits = portableLog(static_cast<double>(visits));
    const double spread = m_summary.mostReward - m_summary.leastReward;
    std::uint16_t best = 0;
    double highest = 0;
    for (const std::uint16_t action : m_possible) {
        if (m_branchOf[action] == 0) {
            continue;
        }
        const SearchTree::Branch branch = m_tree.branch(m_tick.state(), m_branchOf[action]);
        const double worth = spread > 0 ? (branch.value() - m_summary.leastReward) / spread : 0;
        const double promise =
            worth + (exploration * std::sqrt(logOfVisits / static_cast<double>(branch.visits)));
        if (best == 0 || promise > highest) {
            best = m_branchOf[action];
            highest = promise;
        }
    }
    return best;
}

void PlanSearch::record(std::span<const std::uint16_t> path, double reward) {
    const bool isFirst = m_summary.iterations++ == 0;
    m_summary.leastReward = isFirst ? reward : std::min(m_summary.leastReward, reward);
    m_summary.mostReward = isFirst ? reward : std::max(m_summary.mostReward, reward);
    for (const std::uint16_t number : path) {
        SearchTree::Branch branch = m_tree.branch(m_tick.state(), number);
        branch.total += reward;
        ++branch.visits;
        m_tree.store(m_tick.state(), number, branch);
    }
}

std::optional<std::size_t> PlanSearch::best() {
    listPossible();
    findBranches({});
    std::optional<std::size_t> best;
    std::pair<std::uint64_t, double> highest;
    for (const std::uint16_t action : m_possible) {
        if (m_branchOf[action] == 0) {
            continue;
        }
        const SearchTree::Branch branch = m_tree.branch(m_tick.state(), m_branchOf[action]);
        if (const std::pair rank(branch.visits, branch.total); rank > highest) {
            best = action;
            highest = rank;
        }
    }
    return best;
}

} // namespace sandtable
