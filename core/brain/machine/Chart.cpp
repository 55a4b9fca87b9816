#include "brain/machine/Chart.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Warns of a state's own transitions that can never be taken.
void checkTriggers(const NodeSetup& state, const std::vector<Chart::Arrow>& arrows,
                   std::size_t place, std::size_t lastInside) {
    const bool hasResult = !state.children().empty() || !state.attachments("final_state").empty();
    bool isLeftAtOnce = false;
    for (NodeSetup* setup : state.attachments("transition")) {
        const auto arrow =
            std::ranges::find(arrows, setup->node(), [](const Chart::Arrow& linked) -> const Node* {
                return linked.transition;
            });
        if (arrow == arrows.end()) {
            continue;
        }
        if (arrow->transition->waitsForResult() && !hasResult) {
            setup->warn("node.unreachable",
                        fmt::format("is never taken, because \"{}\" runs nothing that could end",
                                    state.name()));
        } else if (isLeftAtOnce && !arrow->transition->waitsForEvent()) {
            setup->warn("node.unreachable",
                        "is never taken, because one before it has no condition");
        }
        // One that leads inside is passed over while its target is active.
        isLeftAtOnce = isLeftAtOnce || (arrow->transition->isAlwaysDue() &&
                                        (arrow->target <= place || arrow->target > lastInside));
    }
}

void addArrows(const NodeSetup& source, const std::map<Id, std::size_t>& places,
               std::vector<Chart::Arrow>& arrows) {
    for (NodeSetup* setup : source.attachments("transition")) {
        const Id& to = setup->fields().get<Id>("to");
        if (const auto target = places.find(to); target != places.end()) {
            arrows.push_back({static_cast<const Transition*>(setup->node()), target->second});
        } else if (to.empty()) {
            setup->rejectReference("to");
        } else {
            setup->reject("transition.target", "does not lead to a state of its own machine");
        }
    }
}

} // namespace

Chart::Chart(NodeSetup& machine, const Region& region) : m_places{{.region = &region}} {
    Setups setups{&machine};
    addInner(0, setups);
    if (m_places.size() == 1) {
        machine.reject("machine.no_states", "has no states");
        return;
    }
    std::map<Id, std::size_t> places;
    for (std::size_t place = 1; place < setups.size(); ++place) {
        places.emplace(setups[place]->definition().id, place);
    }
    for (std::size_t place = 0; place < setups.size(); ++place) {
        addArrows(*setups[place], places, m_places[place].own);
        checkTriggers(*setups[place], m_places[place].own, place, m_places[place].lastInside);
        for (NodeSetup* any : setups[place]->attachments("any_state")) {
            addArrows(*any, places, m_places[place].fromAnyInner);
            if (m_places[place].inner.empty()) {
                any->warn("node.unreachable",
                          "does nothing, because there are no states beside it");
            }
        }
    }
    checkReach(setups);
    checkLoops(setups);
}

void Chart::addInner(std::size_t outer, Setups& setups) {
    for (NodeSetup* setup : setups[outer]->attachments()) {
        if (const auto* state = dynamic_cast<const State*>(setup->node())) {
            m_places[outer].inner.push_back(m_places.size());
            m_places.push_back({.state = state, .region = &state->region(), .parent = outer});
            setups.push_back(setup);
            addInner(m_places.size() - 1, setups);
        }
    }
    m_places[outer].lastInside = m_places.size() - 1;
}

void Chart::checkReach(const Setups& setups) const {
    std::vector<bool> reached(m_places.size());
    std::vector<std::size_t> targets{0};
    while (!targets.empty()) {
        std::size_t place = targets.back();
        targets.pop_back();
        while (!m_places[place].inner.empty()) {
            place = m_places[place].inner.front();
        }
        for (; !reached[place]; place = m_places[place].parent) {
            reached[place] = true;
            for (const auto* arrows : {&m_places[place].own, &m_places[place].fromAnyInner}) {
                std::ranges::transform(*arrows, std::back_inserter(targets), &Arrow::target);
            }
        }
    }
    for (std::size_t place = 1; place < m_places.size(); ++place) {
        if (!reached[place] && reached[m_places[place].parent]) {
            setups[place]->warn("state.unreachable",
                                "is never entered, because no transition leads to it");
        }
    }
}

void Chart::checkLoops(const Setups& setups) const {
    // Where each state is sure to go next, if nothing else takes it away first; 0 for nowhere.
    std::vector<std::size_t> next(m_places.size());
    for (std::size_t place = 1; place < m_places.size(); ++place) {
        const std::vector<Arrow>& own = m_places[place].own;
        const auto sure = std::ranges::find_if(
            own, [](const Arrow& arrow) { return arrow.transition->isAlwaysDue(); });
        next[place] = sure != own.end() ? sure->target : 0;
    }
    std::vector<std::size_t> walkedFrom(m_places.size());
    for (std::size_t start = 1; start < m_places.size(); ++start) {
        std::size_t place = start;
        for (; place != 0 && walkedFrom[place] == 0; place = next[place]) {
            walkedFrom[place] = start;
        }
        if (place == 0 || walkedFrom[place] != start) {
            continue;
        }
        std::string chain;
        for (std::size_t step = next[place]; step != place; step = next[step]) {
            chain += fmt::format("to \"{}\" and ", setups[step]->name());
        }
        setups[place]->warn(
            "machine.loop",
            fmt::format("never settles: transitions without a condition lead {}back to it", chain));
    }
}

} // namespace sandtable
