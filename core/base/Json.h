#pragma once

#include "base/Id.h"
#include "base/Math.h"

#include <concepts>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace sandtable {

/// A JSON value that remembers where it stood in its file, so that a wrong one can be reported by
/// line. Objects keep their order. The `as...` readers throw JsonError, which readJson turns into
/// a Problem.
class Json {
public:
    using Array = std::vector<Json>;
    using Member = std::pair<std::string, Json>;
    using Object = std::vector<Member>;
    using Storage = std::variant<std::nullptr_t, bool, std::int64_t, std::uint64_t, double,
                                 std::string, Array, Object>;

    Json() = default;
    Json(bool value) : m_storage(value) {}
    template <std::signed_integral T>
    Json(T value) : m_storage(static_cast<std::int64_t>(value)) {}
    template <std::unsigned_integral T>
    Json(T value) : m_storage(static_cast<std::uint64_t>(value)) {}
    Json(double value) : m_storage(value) {}
    Json(const char* value) : m_storage(std::string(value)) {}
    Json(std::string value) : m_storage(std::move(value)) {}
    Json(Array value) : m_storage(std::move(value)) {}
    Json(Object value) : m_storage(std::move(value)) {}
    /// An empty id is null.
    Json(const Id& id);
    Json(const Vec3& point);

    static Json object(std::initializer_list<Member> members = {});
    /// The array of `convert(item)` for each item.
    template <class Items, class Convert>
    static Json arrayOf(const Items& items, const Convert& convert) {
        Array array;
        array.reserve(items.size());
        for (const auto& item : items) {
            array.emplace_back(convert(item));
        }
        return array;
    }

    const Storage& storage() const { return m_storage; }
    Storage& storage() { return m_storage; }
    template <class T>
    bool is() const {
        return std::holds_alternative<T>(m_storage);
    }
    bool isNumber() const { return is<double>() || is<std::int64_t>() || is<std::uint64_t>(); }

    bool asBool() const;
    double asNumber() const;
    /// Takes 3.0 as well as 3: many writers have only one kind of number.
    std::int32_t asInt(std::int32_t min = INT32_MIN, std::int32_t max = INT32_MAX) const;
    const std::string& asString() const;
    Id asId() const;
    Vec3 asVector() const;
    /// A vector within maxCoordinate of the origin.
    Vec3 asPosition() const;
    const Array& asArray() const;
    const Object& asObject() const;
    /// The vector of `convert(item)` for each item of an array.
    template <class Convert>
    auto asList(const Convert& convert) const {
        std::vector<std::invoke_result_t<Convert, const Json&>> items;
        items.reserve(asArray().size());
        for (const Json& item : asArray()) {
            items.push_back(std::invoke(convert, item));
        }
        return items;
    }

    const Json* find(std::string_view key) const;
    const Json& at(std::string_view key) const;
    /// The members of the object under `key`; none if the key is absent.
    const Object& membersAt(std::string_view key) const;
    std::string stringAt(std::string_view key, std::string fallback = {}) const;
    Object membersExcept(std::initializer_list<std::string_view> keys) const;

    void add(std::string key, Json value);
    void addAll(const Object& members);
    /// Adds nothing for null or an empty string, array or object.
    void addUnlessEmpty(std::string key, Json value);

    /// Throws. `cause` continues a sentence whose subject is this value: "is not a known type".
    [[noreturn]] void fail(const std::string& cause, std::string code = "json.value") const;

    /// Asks the writer not to give each member a line of its own.
    Json onOneLine() &&;
    bool isOnOneLine() const { return m_oneLine; }
    std::uint32_t offset() const { return m_offset; }
    void setOffset(std::size_t offset) { m_offset = static_cast<std::uint32_t>(offset); }

    bool operator==(const Json& other) const;

private:
    [[noreturn]] void failAsNot(std::string_view expected) const;

    Storage m_storage;
    std::uint32_t m_offset = 0;
    bool m_oneLine = false;
};

struct JsonError : std::runtime_error {
    JsonError(const Json& where, const std::string& cause, std::string problemCode)
        : std::runtime_error(cause), value(&where), code(std::move(problemCode)) {}

    const Json* value;
    std::string code;
};

} // namespace sandtable
