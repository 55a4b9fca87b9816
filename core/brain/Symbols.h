#pragma once

#include "brain/GameNode.h"
#include "brain/Library.h"
#include "brain/blackboard/Texts.h"

namespace sandtable {

/// What the names in a library's graphs stand for. Compiling adds to its texts, and to nothing
/// else.
class Symbols {
public:
    /// `library` and `catalog` must outlive this.
    Symbols(const BrainLibrary& library, const NodeCatalog& catalog, GameNodes gameNodes = {},
            std::span<const std::string> inheritedTexts = {});
    Symbols(const Symbols&) = delete;
    Symbols& operator=(const Symbols&) = delete;

    const BrainLibrary& library() const { return m_library; }
    const NodeCatalog& catalog() const { return m_catalog; }
    /// The facts, and the actor, team and world keys.
    const KeyTable& keys() const { return m_keys; }
    Texts& texts() { return m_texts; }
    const Texts& texts() const { return m_texts; }
    /// Null if the game has bound nothing to the name.
    const GameNode* gameNode(std::string_view name) const;

    /// A shared or actor scope's block, with every key at its initial value.
    const std::vector<std::byte>& initialBlock(Scope scope) const {
        return m_initialBlocks[static_cast<std::size_t>(scope)];
    }
    /// Gives a declared key room at the end of `block`, at its initial value.
    Key place(const Record& key, Scope scope, std::vector<std::byte>& block);

private:
    const BrainLibrary& m_library;
    const NodeCatalog& m_catalog;
    GameNodes m_gameNodes;
    Texts m_texts;
    KeyTable m_keys;
    std::array<std::vector<std::byte>, scopeCount> m_initialBlocks;
};

} // namespace sandtable
