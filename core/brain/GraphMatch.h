#pragma once

#include "brain/CompiledGraph.h"

namespace sandtable {

/// The keys of one scope before an edit, or after it.
struct KeyBlock {
    std::span<const Key> keys;
    const std::byte* initial;
};

/// Copies the values of the keys that are in both with one type. A key that the edit gave another
/// initial value keeps that.
void carryKeys(const KeyBlock& before, const std::byte* from, const KeyBlock& after, std::byte* to);

/// Which nodes of a graph outlive an edit: those whose id, type and ancestors are unchanged.
class GraphMatch {
public:
    /// Both must outlive this.
    GraphMatch(const CompiledGraph& before, const CompiledGraph& after);

    /// Where a node of the old graph is in the new.
    std::optional<std::uint32_t> operator[](std::uint32_t node) const {
        return node < m_places.size() ? m_places[node] : std::nullopt;
    }
    /// Whether a node that outlives the edit is set up otherwise.
    bool isRetuned(std::uint32_t node) const;
    /// The nodes that do not outlive it, though their parents do.
    std::vector<std::uint32_t> lostBranches() const;
    /// `to` starts as the new graph's initial state. No lost branch may be running.
    void carry(const std::byte* from, std::byte* to) const;

private:
    void pair(std::uint32_t old, std::uint32_t now);
    void carryPiece(std::uint32_t old, std::uint32_t now, std::size_t piece, const std::byte* from,
                    std::byte* to) const;
    /// For each of `olds`, its place among `nows`.
    std::vector<std::optional<std::size_t>>
    placesAmong(const std::vector<std::uint32_t>& olds,
                const std::vector<std::uint32_t>& nows) const;

    const CompiledGraph& m_before;
    const CompiledGraph& m_after;
    std::vector<std::optional<std::uint32_t>> m_places;
};

} // namespace sandtable
