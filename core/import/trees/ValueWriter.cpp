#include "import/trees/ValueWriter.h"

#include "brain/expression/Tokens.h"
#include "import/sources/Words.h"
#include "import/trees/Script.h"

#include <fmt/format.h>

namespace sandtable {

std::string literalFor(const Value& value) {
    if (const auto* vector = std::get_if<Vec3>(&value)) {
        return fmt::format("{};{};{}", vector->x, vector->y, vector->z);
    }
    if (const auto* list = std::get_if<ValueList>(&value)) {
        std::vector<std::string> items(list->items.size());
        std::ranges::transform(list->items, items.begin(), literalFor);
        return fmt::format("{}", fmt::join(items, ";"));
    }
    if (const auto* text = std::get_if<std::string>(&value)) {
        return *text;
    }
    return std::holds_alternative<Id>(value) ? "" : textOf(Term{.literal = value});
}

std::optional<std::string> ValueWriter::attributeFor(const Value& value) const {
    const auto* binding = std::get_if<Binding>(&value);
    if (binding == nullptr) {
        return literalFor(value);
    }
    const std::string key(trimmed(binding->text));
    return isDeclaredKey(key) ? std::optional('{' + m_trees.keyName(m_id, key) + '}')
                              : std::nullopt;
}

bool ValueWriter::isDeclaredKey(const std::string& name) const {
    const auto isNamed = [&](const auto& key) { return key.second.name == name; };
    return std::ranges::any_of(m_graph.keys, isNamed) ||
           std::ranges::any_of(m_project.settings->keys, isNamed);
}

std::optional<std::string> ValueWriter::scriptFor(const Value& value) const {
    const auto* binding = std::get_if<Binding>(&value);
    const auto* text = std::get_if<std::string>(&value);
    if (text != nullptr && text->find('\'') != std::string::npos &&
        text->find('"') != std::string::npos) {
        return std::nullopt;
    }
    if (binding == nullptr) {
        return text != nullptr || value.index() < Value("").index()
                   ? writeScript({.literal = value}, {})
                   : std::nullopt;
    }
    const auto term = parseExpression(binding->text);
    // Built-in values, such as time, are not on their blackboard.
    const bool namesKeysAlone =
        std::ranges::all_of(keysNamedIn(binding->text), [&](const KeyMention& key) {
            return isDeclaredKey(std::string(key.name));
        });
    return term && namesKeysAlone
               ? writeScript(*term,
                             [&](const std::string& key) { return m_trees.keyName(m_id, key); })
               : std::nullopt;
}

std::optional<std::string> ValueWriter::millisecondsFor(const Value& seconds) const {
    constexpr std::string_view perSecond = " / 1000";
    if (const auto* binding = std::get_if<Binding>(&seconds)) {
        return binding->text.ends_with(perSecond)
                   ? attributeFor(
                         Binding{binding->text.substr(0, binding->text.size() - perSecond.size())})
                   : std::nullopt;
    }
    return fmt::format("{}", std::llround(std::get<double>(seconds) * 1000));
}

} // namespace sandtable
