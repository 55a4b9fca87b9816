/// Errors and values. Include sandtable/runtime.h.
#pragma once

#include "sandtable/sandtable.h"

#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace sandtable::runtime {

/// What the C API gives as a negative result.
class Error : public std::runtime_error {
public:
    explicit Error(st_result result)
        : std::runtime_error(st_error_message()), m_result(result), m_path(st_error_path()) {}

    st_result result() const { return m_result; }
    /// In a damaged bundle, the JSON Pointer of the value at fault.
    const std::string& path() const { return m_path; }

private:
    st_result m_result;
    std::string m_path;
};

/// False for ST_EMPTY. It throws an Error for a failure.
inline bool check(st_result result) {
    if (result < 0) {
        throw Error(result);
    }
    return result == ST_OK;
}

using Vector = st_vector;
// NOLINTNEXTLINE(performance-enum-size): it holds any st_actor.
enum class Actor : st_actor { Nobody };
enum class Status : std::uint8_t { Success, Failure, Running };
/// An enum's option is a string.
using Value = std::variant<std::monostate, bool, std::int32_t, double, Vector, std::string, Actor>;

namespace detail {

inline st_actor plain(Actor actor) {
    return static_cast<st_actor>(actor);
}

/// A string points into `value`.
inline st_value plain(const Value& value) {
    st_value given{};
    given.type = static_cast<std::int32_t>(value.index());
    if (const auto* truth = std::get_if<bool>(&value)) {
        given.number = *truth ? 1 : 0;
    } else if (const auto* whole = std::get_if<std::int32_t>(&value)) {
        given.number = *whole;
    } else if (const auto* number = std::get_if<double>(&value)) {
        given.number = *number;
    } else if (const auto* vector = std::get_if<Vector>(&value)) {
        given.vector = *vector;
    } else if (const auto* text = std::get_if<std::string>(&value)) {
        given.text = text->c_str();
    } else if (const auto* actor = std::get_if<Actor>(&value)) {
        given.actor = plain(*actor);
    }
    return given;
}

inline std::vector<st_value> plain(const std::vector<Value>& values) {
    std::vector<st_value> items;
    items.reserve(values.size());
    for (const Value& value : values) {
        items.push_back(plain(value));
    }
    return items;
}

inline Value owned(const st_value& value) {
    switch (value.type) {
    case ST_BOOL:
        return value.number != 0;
    case ST_INT:
        return static_cast<std::int32_t>(value.number);
    case ST_FLOAT:
        return value.number;
    case ST_VECTOR:
        return value.vector;
    case ST_STRING:
        return std::string(value.text);
    case ST_ACTOR:
        return Actor{value.actor};
    default:
        return {};
    }
}

/// `read(value)` is a function of the C API.
template <class Read>
Value readValue(const Read& read) {
    st_value value{};
    check(read(&value));
    return owned(value);
}

/// The same for `read(items, room, count)`.
template <class Read>
std::vector<Value> readList(const Read& read) {
    std::size_t count = 0;
    check(read(nullptr, 0, &count));
    std::vector<st_value> items(count);
    check(read(items.data(), items.size(), &count));
    std::vector<Value> values;
    values.reserve(count);
    for (const st_value& item : items) {
        values.push_back(owned(item));
    }
    return values;
}

/// Zeros, with its `size` set.
template <class Struct>
Struct blank() {
    Struct made{};
    made.size = sizeof(Struct);
    return made;
}

} // namespace detail

} // namespace sandtable::runtime
