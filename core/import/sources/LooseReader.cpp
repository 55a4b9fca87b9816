#include "import/sources/LooseReader.h"

#include "base/JsonText.h"
#include "import/sources/Words.h"

#include <fmt/format.h>

namespace sandtable {

const Json* LooseReader::find(const Json& object, std::string_view key) {
    const Json* value = object.find(key);
    return value != nullptr && !value->is<std::nullptr_t>() ? value : nullptr;
}

std::string LooseReader::text(const Json& object, std::string_view key, std::string fallback) {
    const Json* value = find(object, key);
    if (value == nullptr) {
        return fallback;
    }
    return value->isNumber() ? toOneLine(*value) : value->asString();
}

const Json::Array& LooseReader::list(const Json& object, std::string_view key) {
    static const Json::Array none;
    const Json* value = find(object, key);
    return value != nullptr ? value->asArray() : none;
}

double LooseReader::asNumber(const Json& value, std::string_view what) const {
    if (!value.is<std::string>()) {
        return value.asNumber();
    }
    const std::optional<double> number = decimalIn(value.asString());
    if (!number) {
        placeOf(value).refuse("import.number", fmt::format("The {} should be a number, but is {}.",
                                                           what, quotedWord(value.asString())));
    }
    return *number;
}

double LooseReader::number(const Json& object, std::string_view key, double fallback) const {
    const Json* value = find(object, key);
    return value != nullptr ? asNumber(*value, key) : fallback;
}

std::int64_t LooseReader::asWhole(const Json& value, std::string_view what, std::int64_t least,
                                  std::int64_t most) const {
    const double number = asNumber(value, what);
    if (number < static_cast<double>(least) || number > static_cast<double>(most) ||
        number != std::floor(number)) {
        placeOf(value).refuse(
            "import.number",
            fmt::format("The {} should be a whole number from {} to {}, but is {}.", what, least,
                        most, number));
    }
    return static_cast<std::int64_t>(number);
}

int LooseReader::whole(const Json& object, std::string_view key, int fallback, int least,
                       int most) const {
    const Json* value = find(object, key);
    return value != nullptr ? static_cast<int>(asWhole(*value, key, least, most)) : fallback;
}

int LooseReader::required(const Json& object, std::string_view key, int least, int most) const {
    if (find(object, key) == nullptr) {
        placeOf(object).refuse("import.missing", fmt::format("The {} is missing.", key));
    }
    return whole(object, key, 0, least, most);
}

bool LooseReader::flag(const Json& object, std::string_view key, bool fallback) const {
    const Json* value = find(object, key);
    if (value == nullptr || value->is<bool>()) {
        return value != nullptr ? value->asBool() : fallback;
    }
    const std::string word = lowerCase(trimmed(text(object, key)));
    if (word != "true" && word != "false" && word != "1" && word != "0") {
        placeOf(*value).refuse(
            "import.flag",
            fmt::format("The {} should be true or false, but is {}.", key, quotedWord(word)));
    }
    return word == "true" || word == "1";
}

Vec2 LooseReader::pair(const Json& object, std::string_view key, const Vec2& fallback) const {
    const Json* value = find(object, key);
    if (value == nullptr) {
        return fallback;
    }
    if (value->asArray().size() != 2) {
        value->fail("should be a list of two numbers");
    }
    return {asNumber(value->asArray()[0], key), asNumber(value->asArray()[1], key)};
}

} // namespace sandtable
