#include "import/draft/ImportQuestions.h"

#include "import/sources/Words.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Or the rest of a sentence that says why not.
tl::expected<Value, std::string> parseOption(const FieldDescriptor& option,
                                             const std::string& text) {
    const std::string word = foldedName(text);
    std::optional<Value> value = text;
    if (option.type == FieldType::Bool) {
        const bool isYes = word == "yes" || word == "true";
        value =
            isYes || word == "no" || word == "false" ? std::optional<Value>(isYes) : std::nullopt;
    } else if (option.type == FieldType::Float || option.type == FieldType::Int) {
        const std::optional<double> number = decimalIn(text);
        value = number ? convertTo(option.valueType(), *number) : std::nullopt;
    } else if (const auto alike = std::ranges::find(option.choices, word, foldedName);
               alike != option.choices.end() && std::ranges::count(option.choices, text) == 0) {
        value = *alike;
    }
    if (!value) {
        return tl::unexpected(fmt::format("should be {}, but is {}",
                                          option.type == FieldType::Bool ? "yes or no" : "a number",
                                          quotedWord(text)));
    }
    if (const auto cause = whyInvalid(option, *value)) {
        return tl::unexpected(*cause);
    }
    return *value;
}

} // namespace

std::string optionText(const Value& value) {
    if (const auto* text = std::get_if<std::string>(&value)) {
        return *text;
    }
    const auto* number = std::get_if<double>(&value);
    return number != nullptr ? fmt::format("{}", *number) : displayText({}, value);
}

Value ImportQuestions::ask(const FieldDescriptor& option, ImportReport& report) {
    const auto known = std::ranges::find(m_asked, option.id,
                                         [](const ImportOption& asked) { return asked.field.id; });
    if (known != m_asked.end()) {
        return known->value;
    }
    Value value = option.defaultValue;
    const bool isGiven = m_given.contains(option.id);
    if (const std::string* text = findIn(isGiven ? m_given : m_remembered, option.id)) {
        if (const auto parsed = parseOption(option, *text)) {
            value = *parsed;
            m_chosen[option.id] = optionText(value);
        } else if (isGiven) {
            m_place.refuse("import.option",
                           fmt::format("The option {} {}.", option.id, parsed.error()));
        } else {
            report.add(m_place.problem(
                "import.option",
                fmt::format("The last time's choice no longer fits, and is guessed again: {} {}.",
                            option.id, parsed.error())));
        }
    }
    m_asked.push_back({option, value});
    return value;
}

void ImportQuestions::requireAllAsked() const {
    std::vector<std::string> ids(m_asked.size());
    std::ranges::transform(m_asked, ids.begin(),
                           [](const ImportOption& asked) { return asked.field.id; });
    for (const auto& [id, text] : m_given) {
        if (std::ranges::count(ids, id) == 0) {
            m_place.refuse("import.option",
                           fmt::format("This file has no option {}.", quotedWord(id)),
                           ids.empty() ? "" : fmt::format("It has {}.", fmt::join(ids, ", ")));
        }
    }
}

} // namespace sandtable
