#pragma once

#include "base/Math.h"

#include <CLI/CLI.hpp>

#include <charconv>

namespace sandtable {

// The kinds of option that CLI11 lacks. A bad value throws CLI::ValidationError.

/// Decimal only. CLI11's own conversion reads "010" as octal, and wraps "-1" round.
template <class T>
T parseNumber(const std::string& flag, std::string_view text, T min, T max) {
    const std::string trimmed = CLI::detail::trim_copy(std::string(text));
    T number{};
    const char* end = trimmed.data() + trimmed.size();
    const auto [stopped, error] = std::from_chars(trimmed.data(), end, number);
    if (error != std::errc() || stopped != end || !(number >= min && number <= max)) {
        throw CLI::ValidationError(flag, "\"" + trimmed + "\" is not a number from " +
                                             CLI::detail::to_string(min) + " to " +
                                             CLI::detail::to_string(max));
    }
    return number;
}

template <class T>
CLI::Option* addNumber(CLI::App& command, const std::string& flag, T& number, T min, T max,
                       const std::string& help) {
    const auto store = [&number, flag, min, max](const std::string& text) {
        number = parseNumber(flag, text, min, max);
    };
    return command.add_option_function<std::string>(flag, store, help)->type_name("N");
}

inline CLI::Option* addPoint(CLI::App& command, const std::string& flag, Vec3& point,
                             const std::string& help) {
    const auto store = [&point, flag](const std::string& text) {
        const std::vector<std::string> parts = CLI::detail::split(text, ',');
        if (parts.size() != 3) {
            throw CLI::ValidationError(flag, "should be three numbers, as in 1.5,0,4");
        }
        for (int axis = 0; axis < 3; ++axis) {
            point[axis] = parseNumber(flag, parts[axis], -maxCoordinate, maxCoordinate);
        }
    };
    return command.add_option_function<std::string>(flag, store, help)->type_name("X,Y,Z");
}

template <class Names>
CLI::Option* addChoice(CLI::App& command, const std::string& flag, std::string& chosen,
                       const Names& names, const std::string& help) {
    return command.add_option(flag, chosen, help)
        ->check(CLI::IsMember(std::vector<std::string>(names.begin(), names.end())))
        ->capture_default_str();
}

} // namespace sandtable
