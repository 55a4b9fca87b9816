#include "tests/brain/Reference.h"

#include <numbers>

namespace sandtable::reference {
namespace {

double ln(double x) {
    int exponent = 0;
    x = 2 * std::frexp(x, &exponent);
    const double r = (x - 1) / (x + 1);
    double s = 0;
    for (const double k : {11, 9, 7, 5, 3, 1}) {
        s = (s * (r * r)) + (1 / k);
    }
    return ((exponent - 1) * std::numbers::ln2) + ((2 * r) * s);
}

} // namespace

std::vector<std::size_t> Actor::possibleActions(const Instance& planner) const {
    std::vector<std::size_t> possible;
    for (std::size_t action = 0; action < planner.children.size(); ++action) {
        if (read(*planner.children[action], "condition") != 0) {
            possible.push_back(action);
        }
    }
    return possible;
}

Instance* Actor::startPlanner(const Instance& planner) {
    makeEffects(planner.fields()["start"], planner.names);
    const std::vector<std::size_t> possible = possibleActions(planner);
    return possible.empty() || read(planner, "ends_when") != 0 ? nullptr
                                                               : planner.children[possible[0]];
}

Status Actor::tickPlan(Instance& plan, bool starts) {
    Instance& planner = *plan.children[0];
    if (planner.running) {
        return tick(planner);
    }
    if (starts) {
        plan.search = {};
        if (startPlanner(planner) == nullptr) {
            return Status::Failure;
        }
    }
    const auto lacksSome = [&] {
        return static_cast<double>(plan.search.rewards.size()) < read(plan, "iterations");
    };
    for (int made = 0; made < read(plan, "per_think") && lacksSome(); ++made) {
        iterate(plan);
    }
    if (lacksSome()) {
        return Status::Running;
    }
    std::pair<double, double> best;
    const auto& first = plan.search.forks[{}];
    for (const std::size_t action : possibleActions(planner)) {
        if (first.contains(action) &&
            std::pair(first.at(action).visits, first.at(action).total) > best) {
            best = {first.at(action).visits, first.at(action).total};
            planner.planned = planner.children[action];
        }
    }
    return planner.planned != nullptr ? tick(planner) : Status::Failure;
}

void Actor::iterate(Instance& plan) {
    const Instance& planner = *plan.children[0];
    const Cells before = plan.innerKeys;
    std::vector<Search::Branch*> taken;
    Search::Way way;
    bool isAtFork = true;
    for (int step = 0; step < read(planner, "horizon") && read(planner, "ends_when") == 0; ++step) {
        const std::vector<std::size_t> possible = possibleActions(planner);
        if (possible.empty()) {
            break;
        }
        std::size_t action = possible[0];
        const auto branch = isAtFork ? takeBranch(plan, way, possible) : std::nullopt;
        if (branch) {
            action = *branch;
            taken.push_back(&plan.search.forks[way][action]);
        } else if (possible.size() > 1) {
            action = possible[static_cast<std::size_t>(random.nextFraction() *
                                                       static_cast<double>(possible.size()))];
        }
        isAtFork = branch && taken.back()->visits > 0;
        way.insert(way.end(), {action, imagine(*planner.children[action]) ? 1U : 0U});
    }
    plan.search.rewards.push_back(read(planner, "reward"));
    for (Search::Branch* branch : taken) {
        branch->visits += 1;
        branch->total += plan.search.rewards.back();
    }
    for (auto& [name, key] : plan.innerKeys) {
        key.items = before.at(name).items;
    }
}

std::optional<std::size_t> Actor::takeBranch(Instance& plan, const Search::Way& fork,
                                             const std::vector<std::size_t>& possible) {
    Search& search = plan.search;
    const std::map<std::size_t, Search::Branch>& branches = search.forks[fork];
    for (const std::size_t action : possible) {
        if (!branches.contains(action) && search.branches < read(plan, "tree_size")) {
            ++search.branches;
            return action;
        }
    }
    double allVisits = 0;
    for (const auto& [action, branch] : branches) {
        allVisits += branch.visits;
    }
    std::optional<std::size_t> best;
    double highest = 0;
    for (const auto& [action, branch] : branches) {
        const auto [least, most] = std::ranges::minmax(search.rewards);
        const double worth =
            least == most ? 0 : ((branch.total / branch.visits) - least) / (most - least);
        const double score =
            worth + (read(plan, "exploration") * std::sqrt(ln(allVisits) / branch.visits));
        if (std::ranges::count(possible, action) > 0 && (!best || score > highest)) {
            best = action;
            highest = score;
        }
    }
    return best;
}

bool Actor::imagine(const Instance& action) {
    const double chance = read(action, "chance");
    const bool comesOff = chance == 100 || (chance > 0 && random.nextFraction() * 100 < chance);
    makeEffects(action.fields()[comesOff ? "effects" : "otherwise"], action.names);
    return comesOff;
}

} // namespace sandtable::reference
