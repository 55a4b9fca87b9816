#pragma once

#include "base/StateArchive.h"

#include <functional>
#include <map>
#include <unordered_map>

namespace sandtable {

/// Walks a state beside one that was saved, and names the first value in which they differ.
class StateComparer final : public StateArchive {
public:
    using ActorNames = std::function<std::string(std::uint32_t)>;

    StateComparer(std::string_view saved, ActorNames names)
        : StateArchive(true), m_rest(saved), m_names(std::move(names)) {}

    /// Such as "transforms.places[Guard].velocity". Nothing if they are the same.
    std::optional<std::string> firstDifference() const;

private:
    void enter(const StateStep& step) override;
    void leave() override { m_steps.pop_back(); }
    void bytes(std::span<std::byte> data) override;

    std::string_view m_rest;
    ActorNames m_names;
    std::vector<StateStep> m_steps;
    std::optional<std::string> m_difference;
};

/// Where the entries of a bundle's lists are after an edit.
class Renumbering {
public:
    static constexpr std::uint32_t gone = UINT32_MAX;

    void add(std::string list, std::vector<std::uint32_t> places) {
        m_lists.emplace(std::move(list), std::move(places));
    }
    std::uint32_t operator()(std::string_view list, std::uint32_t place) const;

private:
    std::map<std::string, std::vector<std::uint32_t>, std::less<>> m_lists;
};

/// Takes one world's state and gives it to another's, value by value. A value that the first did
/// not have under the same steps stays as it is.
class StateCarrier final : public StateArchive {
public:
    /// `renumbering` must outlive this.
    explicit StateCarrier(const Renumbering& renumbering)
        : StateArchive(true), m_renumbering(renumbering) {}

    /// Between the walk that takes and the one that gives.
    void turnRound();

    bool isCarrying() const override { return true; }
    bool isRestoring() const override { return m_isGiving; }
    void renumber(std::string_view list, std::uint32_t& place) override;

private:
    struct Entry {
        std::uint64_t path;
        std::size_t offset;
        std::size_t size;
    };

    void enter(const StateStep& step) override;
    void leave() override { m_paths.pop_back(); }
    void bytes(std::span<std::byte> data) override;
    const Entry* find(std::uint64_t path);

    const Renumbering& m_renumbering;
    std::vector<std::uint64_t> m_paths{0}; ///< By depth: the hash of the way to the next value.
    std::vector<Entry> m_entries;
    std::vector<std::byte> m_data;
    std::unordered_map<std::uint64_t, std::size_t> m_index; ///< Made once the walks part ways.
    std::size_t m_next = 0;
    bool m_isGiving = false;
    bool m_hasJustGiven = false;
};

} // namespace sandtable
