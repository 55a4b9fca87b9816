#include "nav/search/Islands.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <set>

namespace sandtable {
namespace {

using Joins = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// Adds what `start` leads to and is not yet seen to `finished`, each after all that it leads to.
void walkDepthFirst(const Joins& joins, std::uint32_t start, std::set<std::uint32_t>& seen,
                    std::vector<std::uint32_t>& finished) {
    std::vector<std::pair<std::uint32_t, Joins::const_iterator>> stack;
    const auto enter = [&](std::uint32_t place) {
        if (seen.insert(place).second) {
            stack.emplace_back(place, std::ranges::lower_bound(joins, std::pair(place, 0U)));
        }
    };
    for (enter(start); !stack.empty();) {
        auto& [place, next] = stack.back();
        if (next != joins.end() && next->first == place) {
            enter((next++)->second);
        } else {
            finished.push_back(place);
            stack.pop_back();
        }
    }
}

} // namespace

Islands::Islands(std::size_t places) : m_labels(places) {
    std::iota(m_labels.begin(), m_labels.end(), 0);
}

std::uint32_t Islands::rootOf(std::uint32_t place) {
    while (m_labels[place] != place) {
        place = m_labels[place] = m_labels[m_labels[place]];
    }
    return place;
}

void Islands::join(std::uint32_t one, std::uint32_t other) {
    const std::uint32_t first = rootOf(one);
    const std::uint32_t second = rootOf(other);
    m_labels[std::max(first, second)] = std::min(first, second);
}

void Islands::renameOneWay(const std::function<std::uint32_t(std::uint32_t)>& rename) {
    for (auto& [from, to] : m_oneWay) {
        from = rename(from);
        to = rename(to);
    }
    std::erase_if(m_oneWay, [](const auto& join) { return join.first == join.second; });
    std::ranges::sort(m_oneWay);
    m_oneWay.erase(std::ranges::unique(m_oneWay).begin(), m_oneWay.end());
}

// Kosaraju's strongly connected components.
void Islands::joinRoundTrips() {
    renameOneWay([this](std::uint32_t place) { return rootOf(place); });
    std::set<std::uint32_t> seen;
    std::vector<std::uint32_t> finished;
    Joins backwards;
    for (const auto& [from, to] : m_oneWay) {
        walkDepthFirst(m_oneWay, from, seen, finished);
        backwards.emplace_back(to, from);
    }
    std::ranges::sort(backwards);
    seen.clear();
    for (const std::uint32_t start : finished | std::views::reverse) {
        std::vector<std::uint32_t> round;
        walkDepthFirst(backwards, start, seen, round);
        for (const std::uint32_t place : round) {
            join(start, place);
        }
    }
}

void Islands::finish() {
    joinRoundTrips();
    for (std::uint32_t place = 0; place < m_labels.size(); ++place) {
        m_labels[place] = m_labels[place] == place ? m_count++ : m_labels[m_labels[place]];
    }
    renameOneWay([this](std::uint32_t place) { return of(place); });
}

bool Islands::reaches(std::uint32_t from, std::uint32_t to) const {
    return of(from) == of(to) || (!m_oneWay.empty() && reachedFrom({&from, 1})[of(to)]);
}

std::vector<bool> Islands::reachedFrom(std::span<const std::uint32_t> places) const {
    std::vector<bool> reached(m_count);
    std::vector<std::uint32_t> pending(places.size());
    std::ranges::transform(places, pending.begin(), [&](std::uint32_t place) { return of(place); });
    while (!pending.empty()) {
        const std::uint32_t island = pending.back();
        pending.pop_back();
        if (reached[island]) {
            continue;
        }
        reached[island] = true;
        for (auto join = std::ranges::lower_bound(m_oneWay, std::pair(island, 0U));
             join != m_oneWay.end() && join->first == island; ++join) {
            pending.push_back(join->second);
        }
    }
    return reached;
}

} // namespace sandtable
