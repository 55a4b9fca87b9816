#include "base/Problem.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {

std::string Problem::placedMessage() const {
    return line > 0 ? fmt::format("Line {}, column {}: {}", line, column, message) : message;
}

std::string Problem::toString() const {
    std::string spot = file;
    if (line > 0) {
        spot += fmt::format(":{}:{}", line, column);
    }
    return fmt::format("{}{}{}: {}{}{} [{}]", spot, spot.empty() ? "" : ": ", nameOf(severity),
                       message, fix.empty() ? "" : " ", fix, code);
}

const char* nameOf(Severity severity) {
    return severity == Severity::Error ? "error" : "warning";
}

bool hasErrors(const Problems& problems) {
    return std::ranges::any_of(
        problems, [](const Problem& problem) { return problem.severity == Severity::Error; });
}

void append(Problems& problems, const Problems& more) {
    problems.insert(problems.end(), more.begin(), more.end());
}

} // namespace sandtable
