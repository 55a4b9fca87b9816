#pragma once

#include "base/Json.h"
#include "base/Problem.h"

#include <functional>
#include <optional>

namespace sandtable {

/// Canonical text: two-space indent, shortest numbers that read back exactly, lists of numbers on
/// one line, and a final newline.
std::string toText(const Json& json);
std::string toOneLine(const Json& json);

/// A key as a JSON Pointer spells it.
std::string pointerToken(std::string_view key);

/// Parses `bytes` (UTF-8, or UTF-16 with a byte order mark) and hands the value to `read`. A syntax
/// error, or a JsonError from `read`, comes back with its line, column and path in `file`.
std::optional<Problem> visitJson(std::string_view bytes, const std::string& file,
                                 const std::function<void(Json&)>& read);

template <class Read>
auto readJson(std::string_view bytes, const std::string& file, const Read& read)
    -> Result<std::invoke_result_t<Read, Json&>> {
    std::invoke_result_t<Read, Json&> value;
    if (auto problem = visitJson(bytes, file, [&](Json& json) { value = read(json); })) {
        return failure(std::move(*problem));
    }
    return value;
}

} // namespace sandtable
