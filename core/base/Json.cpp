#include "base/Json.h"

#include "base/JsonText.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

std::string describeFound(const Json& json) {
    constexpr std::size_t longestQuoted = 40;
    if (json.is<Json::Object>()) {
        return "an object";
    }
    if (json.is<Json::Array>()) {
        return fmt::format("a list of {}", json.asArray().size());
    }
    if (json.is<std::string>()) {
        return json.asString().size() > longestQuoted ? "text" : "the text " + toOneLine(json);
    }
    return toOneLine(json);
}

} // namespace

Json::Json(const Id& id) {
    if (!id.empty()) {
        m_storage = id.text();
    }
}

Json::Json(const Vec3& point) : m_storage(Array{point.x, point.y, point.z}) {}

Json Json::object(std::initializer_list<Member> members) {
    return Object(members);
}

bool Json::asBool() const {
    if (!is<bool>()) {
        failAsNot("true or false");
    }
    return std::get<bool>(m_storage);
}

double Json::asNumber() const {
    if (!isNumber()) {
        failAsNot("a number");
    }
    if (is<double>()) {
        return std::get<double>(m_storage);
    }
    return is<std::int64_t>() ? static_cast<double>(std::get<std::int64_t>(m_storage))
                              : static_cast<double>(std::get<std::uint64_t>(m_storage));
}

std::int32_t Json::asInt(std::int32_t min, std::int32_t max) const {
    if (!isNumber() || asNumber() != std::floor(asNumber())) {
        failAsNot("a whole number");
    }
    if (asNumber() < min || asNumber() > max) {
        fail(fmt::format("should be from {} to {}, but is {}", min, max, describeFound(*this)));
    }
    return static_cast<std::int32_t>(asNumber());
}

const std::string& Json::asString() const {
    if (!is<std::string>()) {
        failAsNot("text");
    }
    return std::get<std::string>(m_storage);
}

Id Json::asId() const {
    return is<std::nullptr_t>() ? Id() : Id(asString());
}

Vec3 Json::asVector() const {
    if (!is<Array>() || asArray().size() != 3) {
        failAsNot("a list of three numbers");
    }
    const Array& parts = asArray();
    return {parts[0].asNumber(), parts[1].asNumber(), parts[2].asNumber()};
}

Vec3 Json::asPosition() const {
    const Vec3 point = asVector();
    if (std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) > maxCoordinate) {
        fail(fmt::format("lies more than {} m from the origin", maxCoordinate));
    }
    return point;
}

const Json::Array& Json::asArray() const {
    if (!is<Array>()) {
        failAsNot("a list");
    }
    return std::get<Array>(m_storage);
}

const Json::Object& Json::asObject() const {
    if (!is<Object>()) {
        failAsNot("an object");
    }
    return std::get<Object>(m_storage);
}

const Json* Json::find(std::string_view key) const {
    const auto member = std::ranges::find(asObject(), key, &Member::first);
    return member == asObject().end() ? nullptr : &member->second;
}

const Json& Json::at(std::string_view key) const {
    const Json* member = find(key);
    if (member == nullptr) {
        fail(fmt::format("has no \"{}\"", key), "json.missing");
    }
    return *member;
}

const Json::Object& Json::membersAt(std::string_view key) const {
    static const Object none;
    const Json* member = find(key);
    return member == nullptr ? none : member->asObject();
}

std::string Json::stringAt(std::string_view key, std::string fallback) const {
    const Json* member = find(key);
    return member == nullptr ? std::move(fallback) : std::string(member->asString());
}

Json::Object Json::membersExcept(std::initializer_list<std::string_view> keys) const {
    Object rest;
    for (const Member& member : asObject()) {
        if (std::ranges::find(keys, member.first) == keys.end()) {
            rest.push_back(member);
        }
    }
    return rest;
}

void Json::add(std::string key, Json value) {
    std::get<Object>(m_storage).emplace_back(std::move(key), std::move(value));
}

void Json::addAll(const Object& members) {
    auto& own = std::get<Object>(m_storage);
    own.insert(own.end(), members.begin(), members.end());
}

void Json::addUnlessEmpty(std::string key, Json value) {
    const bool empty = value.is<std::nullptr_t>() ||
                       (value.is<std::string>() && value.asString().empty()) ||
                       (value.is<Array>() && value.asArray().empty()) ||
                       (value.is<Object>() && value.asObject().empty());
    if (!empty) {
        add(std::move(key), std::move(value));
    }
}

void Json::fail(const std::string& cause, std::string code) const {
    throw JsonError(*this, cause, std::move(code));
}

void Json::failAsNot(std::string_view expected) const {
    fail(fmt::format("should be {}, but is {}", expected, describeFound(*this)), "json.type");
}

Json Json::onOneLine() && {
    m_oneLine = true;
    return std::move(*this);
}

bool Json::operator==(const Json& other) const {
    if (isNumber() && other.isNumber() && m_storage.index() != other.m_storage.index()) {
        return asNumber() == other.asNumber();
    }
    return m_storage == other.m_storage;
}

} // namespace sandtable
