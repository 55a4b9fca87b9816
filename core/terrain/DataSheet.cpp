#include "terrain/DataSheet.h"

#include "base/FieldsJson.h"
#include "terrain/CellsJson.h"

#include <fmt/format.h>

#include <charconv>

namespace sandtable {
namespace {

std::string escapedOption(std::string_view option) {
    std::string text;
    for (const char character : option) {
        const bool isPlain = std::string_view(" *@/^%.").find(character) == std::string_view::npos;
        text += isPlain ? std::string(1, character) : fmt::format("%{:02x}", int{character});
    }
    return text;
}

double numberFor(const Value& value, const ValueType& type) {
    if (const auto* option = std::get_if<std::string>(&value)) {
        return static_cast<double>(std::ranges::find(type.options, *option) - type.options.begin());
    }
    if (const auto* truth = std::get_if<bool>(&value)) {
        return *truth ? 1.0 : 0.0;
    }
    return std::get<double>(convertTo({FieldType::Float}, value).value_or(0.0));
}

} // namespace

CellContent dataCell(const Value& value) {
    if (const auto* truth = std::get_if<bool>(&value)) {
        return {Id(*truth ? "true" : "false")};
    }
    const auto* option = std::get_if<std::string>(&value);
    return {Id(option != nullptr ? escapedOption(*option) : displayText({}, value))};
}

std::optional<Value> dataValue(const CellContent& cell, const ValueType& type) {
    const std::string& text = cell.material.text();
    if (type.element == FieldType::Choice) {
        const auto option = std::ranges::find(type.options, text, escapedOption);
        return option != type.options.end() && !text.empty() ? std::optional<Value>(*option)
                                                             : std::nullopt;
    }
    if (type.element == FieldType::Bool) {
        return text == "true" || text == "false" ? std::optional<Value>(text == "true")
                                                 : std::nullopt;
    }
    double number = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    return error == std::errc() && stop == end && std::isfinite(number)
               ? convertTo(type, number + 0.0)
               : std::nullopt;
}

DataSheet::DataSheet(Id layerId, Id storeyId, ValueType valueType, CellGrid painted)
    : layer(std::move(layerId)), storey(std::move(storeyId)), type(std::move(valueType)),
      cells(std::move(painted)) {
    for (const CellContent& cell : cells.palette()) {
        const std::optional<Value> value = dataValue(cell, type);
        numbers.push_back(value ? std::optional(numberFor(*value, type)) : std::nullopt);
    }
}

DataSheet readDataSheet(const Json& json, const ValueType& type, const CellGrid& empty) {
    const FieldDescriptor field = FieldDescriptor().holding(type);
    const std::vector<CellContent> kinds = kindsAt(json, "values").asList([&](const Json& entry) {
        const Value value = readValue(entry, field);
        if (const auto cause = whyInvalid(field, value)) {
            entry.fail(*cause);
        }
        return dataCell(value);
    });
    return {json.at("layer").asId(), json.at("storey").asId(), type,
            readNumberedRows(json.at("rows"), kinds, empty)};
}

Json writeDataSheet(const DataSheet& sheet) {
    auto [kinds, rows] = numberRows(sheet.cells.mapped([&](const CellContent& cell) {
        const std::optional<Value> value = dataValue(cell, sheet.type);
        return value ? dataCell(*value) : CellContent();
    }));
    Json json = Json::object({{"layer", sheet.layer}, {"storey", sheet.storey}});
    json.add("values", Json::arrayOf(kinds, [&](const CellContent& cell) {
                 return writeValue(dataValue(cell, sheet.type).value_or(0), untypedField());
             }));
    json.add("rows", std::move(rows));
    return json;
}

} // namespace sandtable
