#pragma once

#include "base/Id.h"
#include "base/Math.h"

#include <tl/expected.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sandtable {

enum class Severity : std::uint8_t { Error, Warning };

/// A new value for one field of the agent type that a problem is about, which would end it.
struct Remedy {
    std::string field;
    double value = 0.0;
    bool operator==(const Remedy&) const = default;
};

/// Something wrong with the user's data. The editor and the command line show the same ones.
struct Problem {
    Severity severity = Severity::Error;
    std::string code;    ///< Stable, for scripts: "json.syntax".
    std::string message; ///< A sentence that names the cause.
    std::string fix;     ///< What to do about it, where there is something to say.
    std::string file;
    Id object;
    int line = 0; ///< From 1; 0 where the place is an object rather than a spot in the text.
    int column = 0;
    std::optional<Vec3> place; ///< Where in the level it is, if no object stands there.
    std::optional<Remedy> remedy;
    std::string path; ///< The JSON Pointer of the value at fault, if a file was refused for one.

    /// The message with its line and column in front.
    std::string placedMessage() const;
    /// One line as compilers print it, which terminals and IDEs turn into a link.
    std::string toString() const;
    bool operator==(const Problem&) const = default;
};

using Problems = std::vector<Problem>;

template <class T>
using Result = tl::expected<T, Problem>;

inline tl::unexpected<Problem> failure(Problem problem) {
    return tl::unexpected<Problem>(std::move(problem));
}

const char* nameOf(Severity severity);
bool hasErrors(const Problems& problems);
void append(Problems& problems, const Problems& more);

} // namespace sandtable
