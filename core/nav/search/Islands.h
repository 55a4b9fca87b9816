#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace sandtable {

/// Which places can be reached from which, without a search. Places that can each reach the other
/// share an island, and one-way joins lead from island to island.
class Islands {
public:
    explicit Islands(std::size_t places = 0);

    void join(std::uint32_t one, std::uint32_t other);
    void joinOneWay(std::uint32_t from, std::uint32_t to) { m_oneWay.emplace_back(from, to); }
    /// Call between the last join and the first question.
    void finish();

    std::uint32_t count() const { return m_count; }
    /// Islands are numbered in the order of their first places.
    std::uint32_t of(std::uint32_t place) const { return m_labels[place]; }
    bool reaches(std::uint32_t from, std::uint32_t to) const;
    /// By island.
    std::vector<bool> reachedFrom(std::span<const std::uint32_t> places) const;

private:
    std::uint32_t rootOf(std::uint32_t place);
    /// Makes the one-way joins sorted, distinct, and between the different things that `rename`
    /// gives.
    void renameOneWay(const std::function<std::uint32_t(std::uint32_t)>& rename);
    void joinRoundTrips();

    std::vector<std::uint32_t> m_labels; ///< Until `finish`, an earlier place of the same island.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> m_oneWay;
    std::uint32_t m_count = 0;
};

} // namespace sandtable
