#include "brain/Symbols.h"

#include "brain/Declarations.h"

namespace sandtable {
namespace {

Scope scopeNamed(std::string_view name) {
    if (name == "world") {
        return Scope::World;
    }
    return name == "team" ? Scope::Team : Scope::Actor;
}

} // namespace

Symbols::Symbols(const BrainLibrary& library, const NodeCatalog& catalog, GameNodes gameNodes,
                 std::span<const std::string> inheritedTexts)
    : m_library(library), m_catalog(catalog), m_gameNodes(std::move(gameNodes)),
      m_texts(inheritedTexts) {
    // Keys come second and so hide facts: a fact added later cannot change a project's meaning.
    for (const Fact& fact : catalog.facts()) {
        m_keys.declare(fact.name, {.type = {fact.type}, .fact = &fact});
    }
    for (const Record& key : library.keys) {
        const Scope scope = scopeNamed(key.fields.get<std::string>("scope"));
        m_keys.declare(key.name,
                       place(key, scope, m_initialBlocks[static_cast<std::size_t>(scope)]));
    }
    m_keys.declareLayers(library);
    for (const Record& declaration : library.enums) {
        for (const Value& option : declaration.fields.get<ValueList>("options").items) {
            m_texts.operandOf(option);
        }
    }
}

const GameNode* Symbols::gameNode(std::string_view name) const {
    const auto found = m_gameNodes.find(name);
    return found == m_gameNodes.end() ? nullptr : found->second.get();
}

Key Symbols::place(const Record& key, Scope scope, std::vector<std::byte>& block) {
    const ValueType type = declaredType(key.fields, m_library.enums).value_or(ValueType());
    const KeyRef where{
        scope, type.element,
        static_cast<std::uint16_t>(type.isList ? key.fields.get<std::int32_t>("capacity") : 0),
        static_cast<std::uint32_t>(block.size())};
    block.resize(block.size() + where.size());
    m_texts.store(block.data(), where,
                  convertTo(type, key.fields["initial"]).value_or(blankValue(type)));
    return {.type = type,
            .place = where,
            .declaration = &key,
            .isInput = directionOf(key) == PortDirection::In};
}

} // namespace sandtable
