#pragma once

#include "base/Problem.h"

#include <stdexcept>

namespace sandtable {

/// Where in a source file something is. The line and the column count from 1, and 0 is unknown.
struct SourcePlace {
    std::string file;
    int line = 0;
    int column = 0;

    Problem problem(std::string code, std::string message, std::string fix = {}) const {
        return {.code = std::move(code),
                .message = std::move(message),
                .fix = std::move(fix),
                .file = file,
                .line = line,
                .column = column};
    }
    [[noreturn]] void refuse(std::string code, std::string message, std::string fix = {}) const;
};

/// Ends an import from any depth. `importFile` gives it as its result.
struct ImportError : std::runtime_error {
    explicit ImportError(Problem cause)
        : std::runtime_error(cause.message), problem(std::move(cause)) {}

    Problem problem;
};

inline void SourcePlace::refuse(std::string code, std::string message, std::string fix) const {
    throw ImportError(problem(std::move(code), std::move(message), std::move(fix)));
}

template <class T>
T valueOrRefuse(Result<T> result) {
    if (!result) {
        throw ImportError(std::move(result.error()));
    }
    return std::move(*result);
}

} // namespace sandtable
