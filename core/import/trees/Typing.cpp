#include "import/trees/Typing.h"

#include "brain/expression/ExpressionCompiler.h"
#include "import/sources/Words.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr unsigned anyNumber = 1U << 31U;

constexpr unsigned bitOf(FieldType type) {
    return 1U << static_cast<unsigned>(type);
}

FieldType typeOfLiteral(const Value& literal) {
    constexpr std::array types{FieldType::Bool, FieldType::Int, FieldType::Float, FieldType::Text};
    return types.at(literal.index());
}

bool isWholeNumber(const Term& term) {
    return term.name == "-" && term.arguments.size() == 1
               ? isWholeNumber(term.arguments.front())
               : term.kind == Term::Kind::Literal &&
                     std::holds_alternative<std::int32_t>(term.literal);
}

/// Digits that a number would lose: those of "007", or more than a double holds.
bool looksLikeCode(std::string_view text) {
    constexpr std::size_t mostDigits = 15;
    return text.size() > 1 && text.find_first_not_of("0123456789") == std::string_view::npos &&
           (text.starts_with('0') || text.size() > mostDigits);
}

bool isLogic(std::string_view name) {
    return name == "and" || name == "or" || name == "not";
}

bool isEquality(std::string_view name) {
    return name == "==" || name == "!=";
}

bool isOrder(std::string_view name) {
    return name.starts_with('<') || name.starts_with('>');
}

bool isNumber(const ValueType& type) {
    return !type.isList && (type.element == FieldType::Int || type.element == FieldType::Float);
}

std::optional<ValueType> resultOf(const std::string& name, const std::vector<ValueType>& parts) {
    const auto when = [](bool holds, const ValueType& type) {
        return holds ? std::optional(type) : std::nullopt;
    };
    const ValueType truth;
    if (isLogic(name)) {
        return when(parts.front() == truth && parts.back() == truth, truth);
    }
    const ValueType& first = parts[name == "if" ? 1 : 0];
    const ValueType& last = parts.back();
    const bool areNumbers = isNumber(first) && isNumber(last);
    const ValueType common = first == last ? first : ValueType{FieldType::Float};
    if (name == "if" || isEquality(name)) {
        return when((areNumbers || (first == last && !first.isList)) &&
                        (name != "if" || parts.front() == truth),
                    name == "if" ? common : truth);
    }
    if (name == "=" || name == "+=") {
        return when(fits(last, first) && (name == "=" || areNumbers), first);
    }
    if (isOrder(name)) {
        return when(areNumbers, truth);
    }
    return when(areNumbers, name == "/" ? ValueType{FieldType::Float} : common);
}

} // namespace

std::size_t Typing::rootOf(const std::string& slot) {
    const auto [entry, isNew] = m_places.try_emplace(slot, m_facts.size());
    if (isNew) {
        m_facts.push_back({.parent = entry->second});
    }
    std::size_t place = entry->second;
    while (m_facts[place].parent != place) {
        place = m_facts[place].parent = m_facts[m_facts[place].parent].parent;
    }
    return place;
}

std::string Typing::slotWith(unsigned scripted) {
    std::string slot = fmt::format("#{}", m_facts.size());
    m_facts[rootOf(slot)].scripted = scripted;
    return slot;
}

void Typing::fix(const std::string& slot, const ValueType& type) {
    std::optional<ValueType>& declared = m_facts[rootOf(slot)].declared;
    declared = declared.value_or(type);
}

void Typing::link(const std::string& slot, const std::string& other) {
    const std::size_t root = rootOf(slot);
    const std::size_t otherRoot = rootOf(other);
    Facts& kept = m_facts[root];
    Facts& joined = m_facts[otherRoot];
    if (root != otherRoot && (!kept.declared || !joined.declared)) {
        kept = {root, kept.declared ? kept.declared : joined.declared,
                kept.scripted | joined.scripted, kept.written | joined.written};
        joined.parent = root;
    }
}

void Typing::noteText(const std::string& slot, std::string_view text) {
    constexpr std::array types{FieldType::Int, FieldType::Float, FieldType::Bool, FieldType::Text};
    // A comma is no decimal point here: "1,2" is as likely a list.
    const auto* type = std::ranges::find_if(types, [&](FieldType tried) {
        return tried == FieldType::Text || (text.find(',') == std::string_view::npos &&
                                            !looksLikeCode(text) && valueFromText(text, {tried}));
    });
    const bool hasPoint =
        *type == FieldType::Int && text.find_first_of(".eE") != std::string_view::npos;
    m_facts[rootOf(slot)].written |= text.empty() ? 0 : bitOf(hasPoint ? FieldType::Float : *type);
}

void Typing::noteUse(const std::string& slot, FieldType type) {
    m_facts[rootOf(slot)].scripted |= bitOf(type);
}

std::string Typing::noteTerm(const Term& term, const Slots& slots) {
    if (term.kind == Term::Kind::Key) {
        return slots(term.name);
    }
    if (term.kind == Term::Kind::Literal) {
        const FieldType type = typeOfLiteral(term.literal);
        return slotWith(type == FieldType::Int ? anyNumber : bitOf(type));
    }
    std::vector<std::string> parts;
    parts.reserve(term.arguments.size());
    for (const Term& argument : term.arguments) {
        parts.push_back(noteTerm(argument, slots));
    }
    if (isLogic(term.name) || term.name == "if") {
        std::ranges::for_each(parts.begin(), term.name == "if" ? parts.begin() + 1 : parts.end(),
                              [&](const std::string& part) { noteUse(part, FieldType::Bool); });
    }
    if (isLogic(term.name)) {
        return slotWith(bitOf(FieldType::Bool));
    }
    if (term.name == "/") {
        std::ranges::for_each(
            parts, [&](const std::string& part) { m_facts[rootOf(part)].scripted |= anyNumber; });
        return slotWith(bitOf(FieldType::Float));
    }
    link(parts[term.name == "if" ? 1 : 0], parts.back());
    if (term.name == "=" && isWholeNumber(term.arguments.back())) {
        noteUse(parts.back(), FieldType::Int);
    } else if (!isEquality(term.name) && term.name != "=" && term.name != "if") {
        m_facts[rootOf(parts.back())].scripted |= anyNumber;
    }
    return isEquality(term.name) || isOrder(term.name) ? slotWith(bitOf(FieldType::Bool))
                                                       : parts.back();
}

bool Typing::isOpen(const std::string& slot) {
    const Facts& facts = m_facts[rootOf(slot)];
    return !facts.declared && facts.scripted == 0 && facts.written == 0;
}

ValueType Typing::typeOf(const std::string& slot) {
    const Facts& facts = m_facts[rootOf(slot)];
    if (facts.declared) {
        return *facts.declared;
    }
    constexpr unsigned numbers = anyNumber | bitOf(FieldType::Int) | bitOf(FieldType::Float);
    unsigned bits = facts.scripted != 0 ? facts.scripted : facts.written;
    if (bits == bitOf(FieldType::Bool)) {
        return {FieldType::Bool};
    }
    if (bits == 0 || (bits & ~numbers) != 0) {
        return {FieldType::Text};
    }
    bits = (bits | facts.written) & numbers & ~anyNumber;
    return {bits == bitOf(FieldType::Int) ? FieldType::Int : FieldType::Float};
}

std::optional<ValueType> Typing::typeOf(const Term& term, const Slots& slots) {
    if (term.kind != Term::Kind::Call) {
        return term.kind == Term::Kind::Key ? typeOf(slots(term.name))
                                            : ValueType{typeOfLiteral(term.literal)};
    }
    std::vector<ValueType> parts;
    for (const Term& argument : term.arguments) {
        const std::optional<ValueType> part = typeOf(argument, slots);
        if (!part) {
            return std::nullopt;
        }
        parts.push_back(*part);
    }
    return resultOf(term.name, parts);
}

std::optional<Value> valueFromText(std::string_view text, const ValueType& type) {
    if (type.isList || type.element == FieldType::Vector || type.element == FieldType::Actor) {
        return std::nullopt;
    }
    if (type.element == FieldType::Bool) {
        const std::string word = lowerCase(trimmed(text));
        const bool isYes = word == "true" || word == "1";
        return isYes || word == "false" || word == "0" ? std::optional<Value>(isYes) : std::nullopt;
    }
    if (!isNumber(type)) {
        return convertTo(type, std::string(text));
    }
    const std::optional<double> number = decimalIn(text);
    return number ? convertTo(type, *number) : std::nullopt;
}

std::optional<ValueType> typeFromCpp(std::string_view name) {
    if (name.empty() || name.ends_with("Any") || name.ends_with("AnyTypeAllowed")) {
        return std::nullopt;
    }
    const std::string_view last =
        name.substr(name.find('<') != std::string_view::npos ? 0 : name.rfind(':') + 1);
    if (last == "bool" || last == "float" || last == "double") {
        return ValueType{last == "bool" ? FieldType::Bool : FieldType::Float};
    }
    constexpr std::array wholes{"int",      "int8", "int16", "int32",  "int64",       "uint",
                                "unsigned", "long", "short", "size_t", "milliseconds"};
    const bool isWhole = std::ranges::any_of(wholes, [&](std::string_view whole) {
        return whole == "int" ? last == whole : last.starts_with(whole);
    });
    return ValueType{isWhole ? FieldType::Int : FieldType::Text};
}

std::string cppNameOf(const ValueType& type) {
    const std::map<FieldType, const char*> names{
        {FieldType::Bool, "bool"}, {FieldType::Int, "int"}, {FieldType::Float, "double"}};
    const std::string item = names.contains(type.element) ? names.at(type.element) : "std::string";
    return type.isList ? fmt::format("std::vector<{}>", item) : item;
}

std::string typeFieldOf(const ValueType& type) {
    return isNumber(type) || type == ValueType() ? nameOf(type) : "string";
}

} // namespace sandtable
